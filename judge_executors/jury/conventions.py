"""How a jury's program is called, and what its answer means.

             checker                              interactor                 right, wrong
    kattis   input answer feedback/ < output      input answer feedback/     42, 43
    testlib  input output answer                  input output answer        0; 1, 2, 4 or 8; 7 with points
    dmoj     input output answer                  input answer               0, 1
    coci     input output answer                  input answer               as testlib, with a fraction

An input validator reads stdin, and exits as for a right answer if the input is valid.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from judge_executors.problem import Convention, Limits

INPUT, OUTPUT, ANSWER, FEEDBACK = "input", "output", "answer", "feedback/"
CHECKER_FILES: dict[Convention, tuple[str, ...]] = {
    "kattis": (INPUT, ANSWER, FEEDBACK),
    "testlib": (INPUT, OUTPUT, ANSWER),
    "dmoj": (INPUT, OUTPUT, ANSWER),
    "coci": (INPUT, OUTPUT, ANSWER),
}
INTERACTOR_FILES = CHECKER_FILES | {"dmoj": (INPUT, ANSWER), "coci": (INPUT, ANSWER)}
RIGHT: dict[Convention, int] = {"kattis": 42, "testlib": 0, "dmoj": 0, "coci": 0}
WRONG: dict[Convention, tuple[int, ...]] = {
    "kattis": (43,),
    "testlib": (1, 2, 4, 8),
    "dmoj": (1,),
    "coci": (1, 2),
}
PARTLY_RIGHT = 7
MIN_LIMITS = Limits(cpu_seconds=10, memory_kb=1024 * 1024)
NUMBER = r"(\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)"
POINTS = re.compile(rf"(?m)^points {NUMBER}")
FRACTION = re.compile(rf"(?m)^partial {NUMBER}/{NUMBER}")


@dataclass(frozen=True)
class Ruling:
    share: float  # of the case's points: 1 for a right answer
    comment: str = ""  # it may quote the expected answer


def limits_of_checker(limits: Limits) -> Limits:
    return Limits(
        max(2 * limits.cpu_seconds, MIN_LIMITS.cpu_seconds), max(limits.memory_kb, MIN_LIMITS.memory_kb)
    )


def share_of(
    convention: Convention, status: int, stderr: str, feedback: Callable[[str], str], points: float
) -> float:
    """`feedback` reads a file, and `points` are the case's. Raises ValueError if it gave no verdict."""
    if status in WRONG[convention]:
        return 0
    if status == RIGHT[convention]:
        if convention == "kattis" and (multiplier := feedback("score_multiplier.txt")):
            return _share(float(multiplier), 1)
        if convention == "kattis" and points and (score := feedback("score.txt")):
            return _share(float(score), points)
        return 1
    if status == PARTLY_RIGHT and convention == "testlib" and (given := POINTS.search(stderr)):
        return _share(float(given[1]), points or 1)
    if status == PARTLY_RIGHT and convention == "coci" and (given := FRACTION.search(stderr)):
        return _share(float(given[1]), float(given[2]))
    raise ValueError(f"it exited with {status}, which is no verdict in the convention {convention}")


def _share(given: float, most: float) -> float:
    if not (0 <= given < math.inf and most > 0):
        raise ValueError("it gave no usable score")
    return min(1.0, round(given / most, 6))
