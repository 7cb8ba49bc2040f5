"""The unbiased estimate of pass@k (Chen et al., 2021)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb, fsum
from typing import NamedTuple

from scoring.proportions import wilson_interval

USUAL_KS = (1, 2, 5, 10, 100)


@dataclass(frozen=True)
class PassAtK:
    k: int
    rate: float
    problems: int  # of which `rate` is the mean
    low: float  # of the 95% interval
    high: float


def pass_at_k(samples: int, passed: int, k: int) -> float | None:
    """The chance that some of k samples passes. With fewer than k there is no unbiased estimate."""
    if k < 1 or not 0 <= passed <= samples:
        raise ValueError(f"there is no pass@{k} for {passed} passes in {samples} samples")
    return None if samples < k else 1 - comb(samples - passed, k) / comb(samples, k)


def mean_pass_at_k(counts: Iterable[tuple[int, int]], ks: Iterable[int] = USUAL_KS) -> list[PassAtK]:
    """`counts` has each problem's samples and passes.

    A k is left out unless every problem has that many samples, so all figures are over the same problems.
    """
    return _means([(*each, problems) for each, problems in Counter(counts).items()], ks)


def _means(alike: list[tuple[int, int, int]], ks: Iterable[int]) -> list[PassAtK]:
    """From samples, passes, and how many problems have those."""
    fewest = min(alike)[0] if alike else 0
    return [_mean(alike, k) for k in sorted(set(ks)) if k <= fewest]


def _mean(alike: list[tuple[int, int, int]], k: int) -> PassAtK:
    problems = sum([times for _, _, times in alike])
    rate = fsum([(pass_at_k(samples, passed, k) or 0) * times for samples, passed, times in alike]) / problems
    # Samples of one problem are far from independent, so only problems count as evidence.
    return PassAtK(k, rate, problems, *wilson_interval(rate, problems))


class Tally(NamedTuple):
    """Of a run's samples for one problem."""

    samples: int
    passed: int
    passed_base: int | None = None  # where the tests are a data set's own and EvalPlus's extra ones


@dataclass(frozen=True)
class Rates:
    problems: int
    samples: int
    solved: int  # of the samples
    pass_at_k: list[PassAtK]
    base_pass_at_k: list[PassAtK]  # without EvalPlus's extra tests; empty if there are none


def rates_of(tallies: Counter[Tally], ks: Sequence[int] = USUAL_KS) -> Rates:
    """`tallies` says how many problems have each."""
    has_base = any(each.passed_base is not None for each in tallies)
    base = (
        (samples, passed if passed_base is None else passed_base, problems)
        for (samples, passed, passed_base), problems in tallies.items()
    )
    return Rates(
        problems=tallies.total(),
        samples=sum(each.samples * problems for each, problems in tallies.items()),
        solved=sum(each.passed * problems for each, problems in tallies.items()),
        pass_at_k=_means([(*each[:2], problems) for each, problems in tallies.items()], ks),
        base_pass_at_k=_means(list(base), ks) if has_base else [],
    )
