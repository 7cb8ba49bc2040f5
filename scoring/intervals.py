"""How far points and ranks would move on another draw of problems like these: the percentile bootstrap
(Efron, 1981).
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scoring.cells import Cells
from scoring.ranks import DIGITS
from scoring.sheet import Floats

RESAMPLES = 1000
RESAMPLES_AT_ONCE = 50  # bounds the memory
TAILS = (0.025, 0.975)
SEED = 0
REMEMBERED_SIZES = 4
SPARSE_FROM = 8  # empty cells for each full one


class Interval(NamedTuple):
    points_low: float
    points_high: float
    rank_best: int
    rank_worst: int


def intervals(cells: Cells) -> dict[str, Interval]:
    """95% intervals, by account. Each holds the account's own figure."""
    if not cells.accounts:
        return {}
    points = _points(cells)
    totals = np.vstack([points.sum(axis=1), _resampled_totals(points)]).round(DIGITS)
    return {
        account: Interval(float(low), float(high), int(best), int(worst))
        for account, low, high, best, worst in zip(
            cells.accounts, *_bounds(totals), *rank_bounds(totals), strict=True
        )
    }


def _points(cells: Cells) -> Any:
    """A row for each account, and a column for each problem. Models fill it, and a site's people do not."""
    shape, earned = (len(cells.accounts), cells.problems), cells.challenge + cells.efficiency
    if shape[0] * shape[1] > SPARSE_FROM * len(earned):
        from scipy.sparse import csc_array  # it is slow to load

        return csc_array((earned, (cells.rows, cells.columns)), shape)
    points = np.zeros(shape)
    points[cells.rows, cells.columns] = earned
    return points


def _resampled_totals(points: Any) -> Floats:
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


def rank_bounds(figures: Floats) -> tuple[Floats, Floats]:
    """The best and worst ranks, by column. The first row has the real figures, and the rest drawn ones."""
    return _bounds(_ranks(figures))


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
