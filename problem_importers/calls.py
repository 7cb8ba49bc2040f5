"""A function problem from a plain statement, a Python stub, and calls with their answers."""

import math
from collections.abc import Iterable
from typing import Any

from judge_executors.problem import Problem
from problem_importers import functions, stdio
from problem_importers.leetcode.common import refuse_own_types
from problem_importers.python_signatures import fit_to_cases, signature_from_stub

SPECIMEN_LENGTH = 64


def problem_of(
    task_id: str, plain_statement: str, stub: str, name: str, calls: Iterable[tuple[list[Any], Any]]
) -> Problem:
    """Raises ValueError if it cannot be judged."""
    cases, specimens = [], []
    for arguments, answer in calls:
        cases.append(functions.case_of(arguments, answer))
        specimens.append(functions.case_of(list(map(_specimen, arguments)), _specimen(answer)))
    if not cases:
        raise ValueError("it has no tests")
    if all(case.output == "null" for case in cases):
        raise ValueError("its tests expect no answer, so an empty function would pass")
    if "class Solution" in stub:
        refuse_own_types(stub)
    signature = fit_to_cases(signature_from_stub(stub, name), specimens)
    checker = functions.checker_for(plain_statement, signature, specimens)
    return Problem(
        task_id=task_id,
        statement=stdio.as_markdown(plain_statement),
        cases=tuple(cases),
        kind="function",
        signature=signature,
        checker=checker,
        limits=functions.LIMITS,
        held_out=functions.why_unfair(plain_statement, signature, checker),
    )


def _specimen(value: Any) -> Any:
    """A short value that needs the same type, so that all of a large suite is never parsed at once."""
    if not isinstance(value, list):
        return value
    kept, rest = value[:SPECIMEN_LENGTH], value[SPECIMEN_LENGTH:]
    for kind in dict.fromkeys(map(type, rest)):
        items: list[Any] = [item for item in rest if type(item) is kind]
        if kind is list:
            kept.append([inner for item in items for inner in item])
        elif kind is int:
            kept += min(items), max(items)
        elif kind is str:
            kept.append(max(items, key=lambda text: len(text) != 1 or not text.isascii()))
        elif kind is float:
            kept.append(min(items, key=math.isfinite))
        else:
            kept.append(items[0])
    return list(map(_specimen, kept))
