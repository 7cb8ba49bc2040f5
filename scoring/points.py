"""Challenge and Efficiency Scores for one problem. docs/explanation/scoring.md explains the rules."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from math import inf
from operator import attrgetter, itemgetter
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Rules:
    challenge: Literal["equation", "shared"] = "equation"
    # Times tie when they are closer than the larger of these. With both at 0, the rule is the paper's.
    tie_ms: float = 0
    tie_share: float = 0


# The tolerance is from `benchmarks/consistency.py`; docs/figures.md has its figures.
DEFAULT_RULES = Rules(tie_ms=2, tie_share=0.12)


class Attempt(NamedTuple):
    """A submission of a ranked account. Faults of the judge are no attempts."""

    order: int  # of acceptance, never of judging
    account: int
    is_solved: bool | None  # None while it waits for a verdict
    cpu_ms: float | None = None
    wall_ms: float | None = None
    is_human: bool = False
    scale: Hashable = None  # times are compared only within a scale, such as one set of tests


class Score(NamedTuple):
    attempt: Attempt  # the one that counts for its account
    challenge: float
    efficiency: float


class Span(NamedTuple):
    """Where a time lies that is not known exactly."""

    least_ms: float
    most_ms: float


Clock = Callable[[Attempt], tuple[Hashable, float]]  # gives a scale, and a time on it


def score_problem(attempts: Iterable[Attempt], base_points: float, rules: Rules) -> list[Score]:
    """One score for each account that has a judged attempt."""
    candidates = _candidates(attempts)
    clock = _clock(candidates)
    counted = [_fastest(own, clock) for own in candidates]
    solvers = {attempt.account: clock(attempt) for attempt in counted if attempt.is_solved}
    challenge = challenge_score(base_points, len(solvers), len(counted), rules)
    times_ms = defaultdict(list)
    for scale, time_ms in sorted(solvers.values(), key=itemgetter(1)):
        times_ms[scale].append(time_ms)
    shares = {
        account: efficiency_score(ms, times_ms[scale], rules) for account, (scale, ms) in solvers.items()
    }
    return [
        Score(attempt, challenge, shares[attempt.account]) if attempt.is_solved else Score(attempt, 0, 0)
        for attempt in counted
    ]


def challenge_score(base_points: float, solvers: float, attempters: int, rules: Rules) -> float:
    """What each solver gets."""
    if not solvers:
        return base_points
    if rules.challenge == "shared":
        return base_points / solvers
    return base_points * (attempters - solvers) / attempters


def efficiency_score(time_ms: float, sorted_times_ms: list[float], rules: Rules) -> float:
    """The share of the solvers' times, its own among them, that are at least as slow."""
    faster = bisect_left(sorted_times_ms, _least_tied(time_ms, rules))
    return (len(sorted_times_ms) - faster) / len(sorted_times_ms)


def is_comparison_certain(first: Span, second: Span, rules: Rules) -> bool:
    """Whether two solvers do the same to each other's scores, wherever in their spans their times lie."""
    return all(
        other.most_ms < _least_tied(own.least_ms, rules) or other.least_ms >= _least_tied(own.most_ms, rules)
        for own, other in ((first, second), (second, first))
    )


def _least_tied(time_ms: float, rules: Rules) -> float:
    return time_ms - max(rules.tie_ms, rules.tie_share * time_ms)


def _candidates(attempts: Iterable[Attempt]) -> list[list[Attempt]]:
    """For each account, the attempts of which the fastest counts."""
    by_account: dict[int, list[Attempt]] = {}
    for attempt in sorted(attempts, key=attrgetter("order")):
        own = by_account.get(attempt.account)
        if not own:
            by_account[attempt.account] = [attempt]
        elif not attempt.is_human:
            continue  # even while a model's first attempt waits, a later one must not stand in for it
        elif own[0].is_solved is None or (attempt.is_solved and not own[0].is_solved):
            own[:] = [attempt]
        elif attempt.is_solved:
            own.append(attempt)
    return [own for own in by_account.values() if own[0].is_solved is not None]


def _fastest(own: list[Attempt], clock: Clock) -> Attempt:
    """Among those on the scale of the account's latest time."""
    if len(own) == 1:
        return own[0]
    timed = [attempt for attempt in own if clock(attempt)[1] < inf] or own
    comparable = [attempt for attempt in timed if clock(attempt)[0] == clock(timed[-1])[0]]
    return min(comparable, key=lambda attempt: (clock(attempt)[1], attempt.order))


def _clock(candidates: list[list[Attempt]]) -> Clock:
    """CPU time, unless some solver has only wall time."""
    doubtful = (own for own in candidates if own[0].is_solved and own[0].cpu_ms is None)
    has_cpu = all(any(attempt.cpu_ms is not None for attempt in own) for own in doubtful)

    def read(attempt: Attempt) -> tuple[Hashable, float]:
        measured = attempt.cpu_ms if has_cpu else attempt.wall_ms
        return attempt.scale, inf if measured is None else measured

    return read
