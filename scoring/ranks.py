"""From the accounts' totals to a board."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

# Sums differ in their last bits with the order of their terms, which must not split a tie.
DIGITS = 6


class Total(NamedTuple):
    """An account's sums over some problems."""

    account: str
    challenge: float
    efficiency: float
    solved: int | float
    attempted: int


@dataclass(frozen=True)
class Standing:
    rank: int
    account: str
    points: float
    challenge: float
    efficiency: float
    solved: int | float  # published pass rates add up to fractions
    attempted: int


@dataclass(frozen=True)
class BoundedStanding(Standing):
    """With 95% intervals, and the share of the board's problems that it attempted."""

    points_low: float
    points_high: float
    rank_best: int
    rank_worst: int
    coverage: float


@dataclass(frozen=True)
class RatedStanding(BoundedStanding):
    """With its rating, which allows for how hard its problems were, and that rating's 95% interval."""

    rating: float
    rating_low: float
    rating_high: float
    missed: int  # problems that others attempted, and it did not


@dataclass(frozen=True)
class PublishedStanding(RatedStanding):
    """Its rank and that rank's interval go by the rating."""

    pass_rate: float
    judged_on: str  # the arena's data sets that gave its results; empty if those were published


def rank(totals: Iterable[Total]) -> list[Standing]:
    """Adds up each account's totals. Equal points share a rank, as in 1, 2, 2, 4."""
    sums: dict[str, Total] = {}
    for total in totals:
        so_far = sums.get(total.account)
        sums[total.account] = _added(so_far, total) if so_far else total

    board: list[Standing] = []
    for place, total in enumerate(sorted(sums.values(), key=lambda each: (-_points(each), each.account)), 1):
        is_tied = bool(board) and board[-1].points == _points(total)
        board.append(
            Standing(
                rank=board[-1].rank if is_tied else place,
                account=total.account,
                points=_points(total),
                challenge=round(float(total.challenge), DIGITS),
                efficiency=round(float(total.efficiency), DIGITS),
                solved=round(total.solved, DIGITS),
                attempted=total.attempted,
            )
        )
    return board


def _added(one: Total, other: Total) -> Total:
    return Total(
        one.account,
        one.challenge + other.challenge,
        one.efficiency + other.efficiency,
        one.solved + other.solved,
        one.attempted + other.attempted,
    )


def _points(total: Total) -> float:
    return round(float(total.challenge + total.efficiency), DIGITS)
