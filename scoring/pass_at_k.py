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
    alike = Counter(counts)
    fewest = min((samples for samples, _ in alike), default=0)
    return [_mean(alike, k) for k in sorted(set(ks)) if k <= fewest]


def _mean(alike: Counter[tuple[int, int]], k: int) -> PassAtK:
    problems = alike.total()
    rate = fsum((pass_at_k(*counts, k) or 0) * times for counts, times in alike.items()) / problems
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


def rates_of(tallies: Sequence[Tally], ks: Sequence[int] = USUAL_KS) -> Rates:
    has_base = any(each.passed_base is not None for each in tallies)
    base = ((samples, passed if base is None else base) for samples, passed, base in tallies)
    return Rates(
        problems=len(tallies),
        samples=sum(each.samples for each in tallies),
        solved=sum(each.passed for each in tallies),
        pass_at_k=mean_pass_at_k((each[:2] for each in tallies), ks),
        base_pass_at_k=mean_pass_at_k(base, ks) if has_base else [],
    )
