"""A checker for a problem that is held out because it has several right answers."""

import inspect
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum

from judge_executors.pool import Pool
from judge_executors.problem import Checker, Problem
from judge_executors.python_source import parse
from testgen import prompts
from testgen.checkers import any_order
from testgen.checkers.evidence import Evidence
from testgen.errors import CannotGenerate, Fault
from testgen.model_programs import Model, repaired

TOLERANCES = (0, 1e-6, 1e-4)
# A model's checker is seldom ready for a malformed output. Its crash is then that output's fault.
GUARD = """

_check = check


def check(input, output, expected):
    try:
        return bool(_check(copy.deepcopy(input), output, copy.deepcopy(expected)))
    except Exception:
        if not _check(input, copy.deepcopy(expected), expected):
            raise
        return False


import copy
"""


class Freedom(Enum):
    """What the statement leaves open."""

    NOTHING = "nothing"  # but the references or the tests disagree
    ORDER = "order"
    ANSWER = "answer"


def with_checker(problem: Problem, freedom: Freedom, pool: Pool, model: Model | None) -> Problem:
    """Released, with the evidence in its checker. Raises CannotGenerate, with the reason."""
    evidence = Evidence(problem, pool)
    for name, checker in _common_kinds(problem, freedom, evidence):
        try:
            return _released(problem, checker, name, evidence.of(checker, is_common=True))
        except Fault:
            continue
    if not model:
        raise CannotGenerate(f"it is held out, and only a model can write its checker: {problem.held_out}")

    def tried(code: str) -> Problem:
        try:
            parse(code, "the checker")
        except ValueError as error:
            raise Fault(str(error)) from None
        checker = Checker("own", source=code + GUARD)
        return _released(problem, checker, f"Written by {model.name}", evidence.of(checker))

    return repaired(model, prompts.checker(problem), ["check"], tried)


def _released(problem: Problem, checker: Checker, name: str, evidence: str) -> Problem:
    return replace(problem, checker=replace(checker, evidence=f"{name}. {evidence}"), held_out="")


def _common_kinds(problem: Problem, freedom: Freedom, evidence: Evidence) -> Iterator[tuple[str, Checker]]:
    """The strictest first. Outputs alone never show that order is free: think of any valid permutation."""
    if problem.checker.name != "tokens":
        return
    options = problem.checker.options
    if freedom is Freedom.NOTHING and evidence.others:
        for tolerance in TOLERANCES:
            for ignores_case in (False, True):
                looser = {"tolerance": max(tolerance, options.get("tolerance", 0))} if tolerance else {}
                looser |= {"ignore_case": True} if ignores_case else {}
                names = ["any letter case"] * ignores_case + [f"a tolerance of {tolerance}"] * bool(tolerance)
                if looser:
                    yield f"Allows {' and '.join(names)}", Checker("tokens", options | looser)
    if freedom is Freedom.ORDER and not options.get("tolerance"):
        for words, lines in _orders(problem, evidence):
            settings = f"\nWORDS, LINES, ANY_CASE = {words}, {lines}, {bool(options.get('ignore_case'))}\n"
            name = " and ".join(["the words of a line"] * words + ["the lines of a list"] * lines)
            yield (
                f"Allows {name} in any order",
                Checker("own", source=inspect.getsource(any_order) + settings),
            )


def _orders(problem: Problem, evidence: Evidence) -> list[tuple[bool, bool]]:
    """Whether words, and whether lines, may be meant."""
    lists = [block for case in problem.cases for block in any_order.lists_in(any_order.lines_of(case.output))]
    has_long_line = any(len(line) > 1 for block in lists for line in block)
    has_long_list = any(len(block) > 1 for block in lists)
    if has_long_line != has_long_list:
        return [(has_long_line, has_long_list)]
    return [(True, False), (False, True), (True, True)] if evidence.others else []
