"""The unbiased estimate of pass@k (Chen et al., 2021)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import comb
from statistics import fmean


@dataclass(frozen=True)
class PassAtK:
    k: int
    rate: float
    problems: int  # those with at least k samples, of which `rate` is the mean


def pass_at_k(samples: int, passed: int, k: int) -> float | None:
    """The chance that some of k samples passes. With fewer than k there is no unbiased estimate."""
    if k < 1 or not 0 <= passed <= samples:
        raise ValueError(f"there is no pass@{k} for {passed} passes in {samples} samples")
    return None if samples < k else 1 - comb(samples - passed, k) / comb(samples, k)


def mean_pass_at_k(counts: Iterable[tuple[int, int]], k: int) -> PassAtK | None:
    """`counts` has each problem's samples and passes. A problem with too few samples is left out."""
    rates = []
    for (samples, passed), problems in Counter(counts).items():
        if (rate := pass_at_k(samples, passed, k)) is not None:
            rates += [rate] * problems
    return PassAtK(k, fmean(rates), len(rates)) if rates else None
