"""Workloads are inputs that only take time. docs/explanation/scoring.md explains them."""

from dataclasses import replace

from judge_executors.problem import Checker, Problem
from judge_executors.signature import Function, Signature

MAX_WORKLOAD_MS = 300  # what one adds to a time at most, as it does if it gets no right answer


def as_function_problem(problem: Problem) -> Problem:
    """A script problem's workloads are calls. Through its tests, most time would go on copying arguments."""
    if problem.kind != "script" or not problem.script:
        return problem
    return replace(
        problem,
        kind="function",
        script=None,
        signature=Signature(Function(problem.script.entry_point, (), "any")),
        checker=Checker("values", {"tolerance": 1e-6}),
        harness="evalplus",
    )
