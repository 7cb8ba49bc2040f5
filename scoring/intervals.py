"""How far points and ranks would move on another draw of problems like these: the percentile bootstrap."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from scoring.cells import Cells
from scoring.ranks import DIGITS
from scoring.sheet import Floats

RESAMPLES = 1000
RESAMPLES_AT_ONCE = 50  # bounds the memory
TAILS = (0.025, 0.975)
SEED = 0
REMEMBERED_SIZES = 4


class Interval(NamedTuple):
    points_low: float
    points_high: float
    rank_best: int
    rank_worst: int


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


def _resampled_totals(points: csc_array) -> Floats:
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
