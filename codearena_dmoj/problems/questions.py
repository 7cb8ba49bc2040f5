"""A stored problem as a model is asked it."""

from collections.abc import Sequence

from codearena_dmoj.errors import Refused
from codearena_dmoj.llm.public_part import public_part
from codearena_dmoj.llm.questions import Question, question_of
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.lookup import bundle_of, why_not_answerable
from codearena_dmoj.wire.runs import Posed
from judge_executors.problem import Problem


def question_for(problem: StoredProblem, language: str) -> Question:
    """Raises `Refused` if the language is not offered for the problem."""
    if cause := why_not_answerable(problem, language):
        raise Refused(cause)
    bundle = None if problem.kind == "stdio" else bundle_of(problem)  # its tests may be huge
    return question_of(bundle, language) if bundle else Question(problem.statement, language)


def posed(problem: StoredProblem, languages: Sequence[str]) -> Posed:
    offered = (language for language in languages if not why_not_answerable(problem, language))
    return Posed(problem.code, problem.task_id, [question_for(problem, language) for language in offered])


def public_part_of(problem: StoredProblem) -> Problem:
    """Without a bundle, as for a site's own problem, it has no cases."""
    return public_part(bundle_of(problem) or Problem(problem.task_id, "", ()))
