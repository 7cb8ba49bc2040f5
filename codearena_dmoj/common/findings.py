"""From what a reader found to a problem that can be judged."""

from judge_executors.answers import with_reference_outputs
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.time_limits import with_measured_time_limit
from judge_executors.validation import validate_problem
from problem_importers.findings import Found, Unanswered, Untimed


def settled(found: Found, pool: Pool) -> Problem:
    """With the answers or the time limit that its references give. Raises ValueError, with the reason."""
    if isinstance(found, Unanswered):
        found = with_reference_outputs(found.problem, pool)
    elif isinstance(found, Untimed):
        validate_problem(found.problem)
        found = with_measured_time_limit(found.problem, found.rule, pool)
    validate_problem(found)
    return found
