"""What an import adds to a problem of any format."""

from codearena_dmoj.core.host import current_host
from judge_executors.cross_check import cross_checked
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from problem_importers.stated_examples import with_stated_examples


def completed(bundle: Problem, pool: Pool) -> Problem:
    """With its statement's examples, and checked against its references where there is a sandbox."""
    bundle = with_stated_examples(bundle)
    return cross_checked(bundle, pool) if current_host().has_sandbox else bundle
