"""A data set's own limits and comparison, on top of the checker that a problem's statement calls for."""

from dataclasses import replace

from judge_executors.problem import Checker, Problem

# These harnesses set no limit on memory. The contests behind their problems allow up to this.
CONTEST_MEMORY_KB = 1024 * 1024


def loosened(problem: Problem, **options: bool | float) -> Checker:
    """Its checker of tokens, with each option at least as given. Any other checker stays as it is."""
    checker = problem.checker
    if checker.name != "tokens":
        return checker
    looser = {name: max(value, checker.options.get(name, value)) for name, value in options.items()}
    return replace(checker, options=checker.options | looser)
