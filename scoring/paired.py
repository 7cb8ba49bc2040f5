"""Is one side better than another, on the same problems?

The p-value is that of McNemar's exact test. The interval is the melded one that Fay and Lumbard (2021) made
to agree with it: it leaves out 0 just when p < 0.05. Neither depends on anyone else's results.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import betainc, betaincinv

SIGNIFICANCE = 0.05
GRID = (np.arange(400) + 0.5) / 400
HALVINGS = 40


@dataclass(frozen=True)
class Gap:
    gap: float  # the first's pass rate less the second's
    gap_low: float  # of the 95% interval
    gap_high: float
    p_value: float  # of so wide a gap, if the two were alike


def paired_gap(first: Sequence[float], second: Sequence[float]) -> Gap:
    """Each has a pass rate for each problem: 0 or 1, or between them with several samples."""
    gaps = np.subtract(first, second, dtype=float)
    if not len(gaps):
        return Gap(0, -1, 1, 1)
    # In units of this size, partial wins vary as much as the whole ones that the test is made for.
    unit = (gaps**2).sum() / np.abs(gaps).sum() if gaps.any() else 1
    wins, losses, trials = gaps.clip(0).sum() / unit, (-gaps).clip(0).sum() / unit, len(gaps) / unit
    return Gap(
        gap=float(gaps.mean()),
        gap_low=_lower_bound(wins, losses, trials),
        gap_high=-_lower_bound(losses, wins, trials),
        p_value=min(1.0, 2 * _chance(wins, losses), 2 * _chance(losses, wins)),
    )


def _chance(wins: float, losses: float) -> float:
    """Of at least so many wins, with a fair coin."""
    return float(betainc(wins, losses + 1, 0.5)) if wins else 1.0


def _lower_bound(wins: float, losses: float, trials: float) -> float:
    """The gap is the share of problems on which they differ, times the lead among those."""
    differing = wins + losses
    alike = max(0, trials - differing)
    if is_ahead := _chance(wins, losses) < SIGNIFICANCE / 2:
        shares = betaincinv(differing, alike + 1, GRID)
    else:
        shares = betaincinv(differing + 1, alike, GRID) if alike > 1e-9 else np.ones(1)
    if not wins:
        return -float(np.quantile(shares, 1 - SIGNIFICANCE / 2))
    low, high = (0.0, 1.0) if is_ahead else (-1.0, 0.0)
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        below = betainc(wins, losses + 1, ((middle / shares + 1) / 2).clip(0, 1)).mean()
        low, high = (middle, high) if below < SIGNIFICANCE / 2 else (low, middle)
    return (low + high) / 2
