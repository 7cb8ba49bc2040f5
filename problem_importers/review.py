"""Data sets have no checkers. A review picks one that takes every right answer, or holds a problem out."""

from dataclasses import replace
from hashlib import sha256

from judge_executors import checkers
from judge_executors.problem import Case, Checker, Problem
from problem_importers.several_answers import allows_several_answers
from problem_importers.wording import Wording

INTERACTIVE = "it is interactive, and fixed tests cannot judge that"
SEVERAL_ANSWERS = "it has several right answers, and no checker that accepts them all"
TESTS_DISAGREE = "two of its tests have the same input and different answers"

DEFAULT_TOLERANCE = 1e-6


def reviewed(problem: Problem) -> Problem:
    """By a stdio problem's statement and tests. It never makes a checker stricter."""
    # A package with groups comes from a jury, which has chosen its checker.
    if problem.kind != "stdio" or problem.checker.name == "own" or problem.interactor or problem.groups:
        return problem
    wording = Wording.of(problem.statement)
    problem = replace(problem, checker=_checker(problem, wording))
    if problem.held_out or problem.is_curated:
        return problem
    return replace(problem, held_out=_why_unfair(problem, wording))


def _checker(problem: Problem, wording: Wording) -> Checker:
    if problem.checker.name != "tokens":
        return problem.checker
    options = dict(problem.checker.options)
    if stated := wording.tolerance():
        # The stored answer is itself only so exact, so we are never stricter than the default.
        options["tolerance"] = max(options.get("tolerance") or DEFAULT_TOLERANCE, stated)
    if margin := wording.margin():
        options["margin"] = max(options.get("margin", 0), margin)
    if wording.allows_any_case():
        options["ignore_case"] = True
    return Checker("tokens", options)


def _why_unfair(problem: Problem, wording: Wording) -> str:
    if wording.is_interactive():
        return INTERACTIVE
    # Whoever listed other answers, or freed their order, has seen to it.
    is_seen_to = problem.checker.options.get("any_order") or all(case.other_outputs for case in problem.cases)
    if is_seen_to:
        return ""
    if allows_several_answers(wording):
        return SEVERAL_ANSWERS
    return TESTS_DISAGREE if _tests_disagree(problem) else ""


def _tests_disagree(problem: Problem) -> bool:
    first: dict[bytes, Case] = {}
    for case in problem.cases:
        earlier = first.setdefault(sha256(case.input.strip().encode(errors="replace")).digest(), case)
        if earlier is not case and not checkers.is_right(problem.checker, earlier, case.output.encode()):
            return True
    return False
