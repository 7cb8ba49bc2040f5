"""How a solution's time and memory grow with its input, beside the other solvers'."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low

from codearena_dmoj.accounts.access import visible_submissions
from codearena_dmoj.models import Account, Submission
from judge_executors.results import WorkloadTime
from judge_executors.workloads import MAX_WORKLOAD_MS

SHORTEST_MS = 0.1  # a logarithmic axis has no zero
TELLING_MS = 2  # a shorter time is too much a matter of what was taken off for start-up
MAX_OTHERS = 500
# Of the chart, in its own units.
LEFT, RIGHT, TOP, BOTTOM = 60, 440, 12, 172
TICKS_MS = (SHORTEST_MS, 1, 10, 100)


@dataclass(frozen=True)
class Row:
    """A time is None where there was no right answer in time."""

    own: WorkloadTime
    x: int
    y: int
    others_ms: tuple[float | None, ...]  # the quickest, the median and the slowest. Empty with no others
    others_memory_kb: int | None  # the median


@dataclass(frozen=True)
class Growth:
    rows: list[Row]
    other_count: int
    power: float | None  # of the size, as which the time grows at the largest sizes
    peak_memory_kb: int
    ticks: list[tuple[int, float]]  # each with its height
    # Points of the chart's lines and of the band from the quickest to the slowest.
    own_line: str
    median_line: str
    band: str
    cap_ms: int = MAX_WORKLOAD_MS


def growth_of(submission: Submission, viewer: Account | None) -> Growth | None:
    """The others are the solvers whose attempts count."""
    if not (own := [WorkloadTime(**each) for each in submission.growth or ()]):
        return None
    counted = visible_submissions(viewer).filter(problem=submission.problem_id, score__is_solved=True)
    stored = counted.exclude(account=submission.account_id).order_by("id").values_list("growth", flat=True)
    others = [[WorkloadTime(**each) for each in growth or ()] for growth in stored[:MAX_OTHERS]]
    sizes = [each.size for each in own]
    others = [growth for growth in others if [each.size for each in growth] == sizes]
    rows = [_row(time, _x(time.size, sizes), [each[at] for each in others]) for at, time in enumerate(own)]
    quickest, middle, slowest = (
        [f"{row.x},{_y(row.others_ms[at])}" for row in rows if others] for at in range(3)
    )
    return Growth(
        rows=rows,
        other_count=len(others),
        power=_power(own),
        peak_memory_kb=max(submission.memory_kb or 0, *(each.memory_kb or 0 for each in own)),
        ticks=[(_y(ms), ms) for ms in (*TICKS_MS, MAX_WORKLOAD_MS)],
        own_line=" ".join(f"{row.x},{row.y}" for row in rows),
        median_line=" ".join(middle),
        band=" ".join(quickest + slowest[::-1]),
    )


def _row(own: WorkloadTime, x: int, others: Sequence[WorkloadTime]) -> Row:
    times = sorted((each.ms for each in others), key=lambda ms: math.inf if ms is None else ms)
    memories = [each.memory_kb for each in others if each.memory_kb]
    spread = (times[0], times[(len(times) - 1) // 2], times[-1]) if times else ()
    return Row(own, x, _y(own.ms), spread, median_low(memories) if memories else None)


def _power(own: Sequence[WorkloadTime]) -> float | None:
    points = [(math.log1p(each.size), math.log(each.ms)) for each in own if each.ms and each.ms >= TELLING_MS]
    if len(points) < 2 or points[-1][0] == points[-2][0]:
        return None
    (x1, y1), (x2, y2) = points[-2:]
    return max(0, (y2 - y1) / (x2 - x1))


def _x(size: int, sizes: Sequence[int]) -> int:
    low, high = math.log1p(min(sizes)), math.log1p(max(sizes))
    return round(LEFT + (RIGHT - LEFT) * ((math.log1p(size) - low) / (high - low) if high > low else 0.5))


def _y(ms: float | None) -> int:
    share = 1 if ms is None else math.log(max(ms / SHORTEST_MS, 1), MAX_WORKLOAD_MS / SHORTEST_MS)
    return round(BOTTOM - (BOTTOM - TOP) * share)
