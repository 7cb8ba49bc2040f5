"""How far points and ranks would move on another draw of problems like these: the percentile bootstrap."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from scoring.cells import Cells
from scoring.ranks import DIGITS
from scoring.sheet import Floats, Sheet

RESAMPLES = 1000
RESAMPLES_AT_ONCE = 50  # bounds the memory
TAILS = (0.025, 0.975)
SIGNIFICANCE = 0.05
SEED = 0
REMEMBERED_SIZES = 4


class Interval(NamedTuple):
    points_low: float
    points_high: float
    rank_best: int
    rank_worst: int


@dataclass(frozen=True)
class Comparison:
    """Of two accounts, on the problems that both tried. A gap is the first's points less the second's."""

    first: str
    second: str
    problems: int
    both_solved: int
    only_first: int
    only_second: int
    first_points: float
    second_points: float
    gap: float
    gap_low: float
    gap_high: float
    p_value: float  # of so wide a gap, if the two were alike
    leader: str | None  # None if the gap may well be chance


def intervals(cells: Cells) -> dict[str, Interval]:
    """95% intervals, by account. Each holds the account's own figure."""
    if not cells.accounts:
        return {}
    points = cells.points
    totals = np.vstack([points.sum(axis=1), _resampled_totals(points)]).round(DIGITS)
    ranks = _ranks(totals)
    return {
        account: Interval(float(low), float(high), int(best), int(worst))
        for account, low, high, best, worst in zip(
            cells.accounts, *_bounds(totals), *_bounds(ranks), strict=True
        )
    }


def compare(sheet: Sheet, first: str, second: str) -> Comparison:
    rows = [sheet.accounts.index(first), sheet.accounts.index(second)]
    shared = sheet.tried[rows].all(axis=0)
    points, solved = sheet.points[rows][:, shared], sheet.solved[rows][:, shared]
    gaps = points[0] - points[1]
    gap = round(float(gaps.sum()), DIGITS)
    low, high = _bounds(np.vstack([[gap], _resampled_totals(gaps[None])]).round(DIGITS))
    p_value = _sign_flip_p_value(gaps)
    return Comparison(
        first=first,
        second=second,
        problems=int(shared.sum()),
        both_solved=int(solved.all(axis=0).sum()),
        only_first=int((solved[0] & ~solved[1]).sum()),
        only_second=int((solved[1] & ~solved[0]).sum()),
        first_points=round(float(points[0].sum()), DIGITS),
        second_points=round(float(points[1].sum()), DIGITS),
        gap=gap,
        gap_low=float(low[0]),
        gap_high=float(high[0]),
        p_value=p_value,
        leader=None if p_value >= SIGNIFICANCE else first if gap > 0 else second,
    )


def _resampled_totals(points: Floats | csc_array) -> Floats:
    """A row for each resample. All accounts get the same draw of problems, as they did in the arena."""
    return np.hstack([points @ counts.astype(float) for counts in _draws(points.shape[1])]).T


@lru_cache(REMEMBERED_SIZES)
def _draws(problems: int) -> list[NDArray[np.uint8]]:
    """How often each problem is drawn, with a column for each resample."""
    random, parts = np.random.default_rng(SEED), []
    for _ in range(RESAMPLES // RESAMPLES_AT_ONCE):
        draws = random.integers(problems, size=(RESAMPLES_AT_ONCE, problems))
        parts.append(
            np.column_stack([np.bincount(draw, minlength=problems) for draw in draws]).astype(np.uint8)
        )
    return parts


def _ranks(totals: Floats) -> Floats:
    """In each row. Equal totals share the best rank."""
    order = np.argsort(-totals)
    is_lower = np.diff(np.take_along_axis(totals, order, 1), prepend=np.inf) < 0
    places = np.maximum.accumulate(is_lower * np.arange(1, totals.shape[1] + 1), axis=1)
    ranks = np.empty_like(totals)
    np.put_along_axis(ranks, order, places, 1)
    return ranks


def _bounds(figures: Floats) -> tuple[Floats, Floats]:
    """The first row has the real figures, and the rest the resampled ones."""
    low, high = np.quantile(figures[1:], TAILS, axis=0, method="nearest")
    return np.minimum(low, figures[0]), np.maximum(high, figures[0])


def _sign_flip_p_value(gaps: Floats) -> float:
    """A permutation test, since the bootstrap is too sure of itself on a handful of problems."""
    random, real = np.random.default_rng(SEED), abs(gaps.sum()) - 10**-DIGITS
    as_wide = sum(abs(random.choice([-1.0, 1.0], len(gaps)) @ gaps) >= real for _ in range(RESAMPLES))
    return round(float(as_wide + 1) / (RESAMPLES + 1), DIGITS)
