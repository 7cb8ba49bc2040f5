"""Inputs at several sizes, up to the largest that is valid and that a trusted solution answers quickly."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge_executors.pool import Pool
from judge_executors.problem import Case, Problem, Workload
from judge_executors.results import Verdict
from testgen.candidates import Candidate, Rejections, Shape
from testgen.oracles import Oracles, agreed_cases, is_an_answer
from testgen.runner import outputs_of, results_of, with_time_limit

LADDER = (4, 8, 16, 32, 100, 300, 1000, 3000, 10_000, 30_000, *(10**power for power in range(5, 13)))
SIZES = 4
MAX_SHAPES = 3
SHAPES_TELL_APART = 3000  # from this size on, only the costliest shapes are tried
HALVINGS = 2  # of the last step of the ladder
MAX_MS = 30  # for one input, beyond what the smallest took
PROBE_SECONDS = 0.3  # likewise
MAX_WORKLOAD_LENGTH = 1_500_000
LEAST_SIZE = 16  # unless a smaller one takes time


class _Step(NamedTuple):
    size: int
    times_ms: dict[Shape, float]  # of the shapes that have an input of this size

    def costliest(self, count: int) -> list[Shape]:
        """Times within a factor of four count as equal, so that noise seldom changes the choice."""
        return sorted(self.times_ms, key=lambda each: -int(math.log(max(1, self.times_ms[each]), 4)))[:count]


class Workloads:
    def __init__(
        self, pool: Pool, problem: Problem, oracles: Oracles, is_allowed: Callable[[Case], bool]
    ) -> None:
        self._pool, self._problem, self._oracles, self._is_allowed = pool, problem, oracles, is_allowed
        self._start_up_ms = math.inf

    def made(
        self, kinds: Iterable[Sequence[Shape]], max_cases: int, rejections: Rejections
    ) -> list[Workload]:
        """From the first kind of shapes that gives any."""
        for shapes in kinds if max_cases >= SIZES else ():
            top = self._top(shapes)
            if top and (top.size >= LEAST_SIZE or max(top.times_ms.values()) >= 1):
                chosen = top.costliest(min(MAX_SHAPES, max_cases // SIZES))
                if workloads := self._up_to(top.size, chosen, rejections):
                    return workloads
        return []

    def _top(self, shapes: Sequence[Shape]) -> _Step | None:
        top = None
        for size in sorted({*LADDER, *_numbers_in(self._problem.statement)}):
            if step := self._step(shapes, size):
                top = step
                shapes = step.costliest(MAX_SHAPES if size >= SHAPES_TELL_APART else len(shapes))
            elif top or size > LEAST_SIZE * 8:
                break
        for _ in range(HALVINGS):
            if top and top.size < (middle := _rounded(math.sqrt(top.size * size))) < size:
                step = self._step(shapes, middle)
                top, size = (step, size) if step else (top, middle)
        return top

    def _step(self, shapes: Sequence[Shape], size: int) -> _Step | None:
        """None if a shape is too costly at this size, or if the ones that matter do not reach it."""
        times_ms = {}
        trial = with_time_limit(self._problem, PROBE_SECONDS + self._start_up_ms / 1000)
        for shape in shapes:
            if candidate := shape(size):
                [ran] = outputs_of(self._pool, trial, self._oracles.solutions[0].code, [candidate.input])
                self._start_up_ms = min(self._start_up_ms, ran.cpu_ms or math.inf)
                ms = (ran.cpu_ms or 0) - self._start_up_ms
                if ran.verdict in (Verdict.TLE, Verdict.MLE) or ms > MAX_MS + self._start_up_ms:
                    return None
                if ran.verdict is Verdict.AC and is_an_answer(self._problem, ran.output):
                    times_ms[shape] = ms
        is_lacking = size > SHAPES_TELL_APART and shapes[0] not in times_ms
        return _Step(size, times_ms) if times_ms and not is_lacking else None

    def _up_to(self, top: int, shapes: Sequence[Shape], rejections: Rejections) -> list[Workload]:
        """All have the same shapes, so that their times show how a solution grows."""
        workloads: list[Workload] = []
        # Far apart to tell slow solutions from slower ones, and near the top to show how quick ones grow.
        smaller = top**0.5, top**0.75, max(top**0.9, top / 3)
        for size in sorted({top, *map(_rounded, smaller)}, reverse=True):
            cases = self._cases({shape: shape(size) for shape in shapes}, rejections)
            if cases and (not workloads or len(cases) == len(shapes)):
                shapes = list(cases)
                workloads.insert(0, Workload(size, tuple(cases.values())))
        return workloads

    def _cases(self, inputs: dict[Shape, Candidate | None], rejections: Rejections) -> dict[Shape, Case]:
        trial = with_time_limit(self._problem, MAX_SHAPES * PROBE_SECONDS + self._start_up_ms / 1000)
        cases: dict[Shape, Case] = {}
        length = 0
        for shape, candidate in inputs.items():
            for case in agreed_cases(
                self._pool, trial, self._oracles, [candidate] if candidate else [], rejections
            ):
                length += len(case.input) + len(case.output)
                if (not cases or length <= MAX_WORKLOAD_LENGTH) and self._is_allowed(case):
                    cases[shape] = case
        # A solution whose answers vary is no oracle.
        again = replace(trial, cases=tuple(cases.values()))
        results = results_of(self._pool, again, self._oracles.solutions[0].code)
        return {
            shape: cases[shape]
            for shape, ran in zip(cases, results, strict=True)
            if ran.verdict is Verdict.AC
        }


def _numbers_in(statement: str) -> list[int]:
    """Those that may be limits, such as the 50000 in `n <= 5 * 10^4`."""
    found = re.findall(
        r"(?:<=|≤|\\leq?) *(?:(\d) *(?:\*|\\cdot|\\times|\u00d7|·) *)?(\d{1,7})(?:\^\{?(\d)\b)?", statement
    )
    numbers = {int(factor or 1) * int(base) ** int(power or 1) for factor, base, power in found}
    return sorted(number for number in numbers if LADDER[0] < number < LADDER[-1])[:10]


def _rounded(size: float) -> int:
    """To two digits."""
    return int(float(f"{round(size):.2g}"))
