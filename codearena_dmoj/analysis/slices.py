"""Pass rates by one or two dimensions."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from codearena_dmoj.analysis.grouping import Groups, grouped
from codearena_dmoj.analysis.pass_at_k import SampleCounts, sample_counts
from codearena_dmoj.analysis.records import records_of
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.ledgers import ATTEMPTS
from codearena_dmoj.errors import Refused
from codearena_dmoj.models import Account
from scoring.proportions import wilson_interval
from scoring.sheet import Labels

Dimension = Literal["model", "language", "difficulty", "family", "dataset"]
DIMENSIONS: tuple[Dimension, ...] = get_args(Dimension)
# The words of LeetCode, LiveCodeBench and APPS, from easy to hard.
DIFFICULTIES = ("easy", "introductory", "medium", "interview", "hard", "competition")


@dataclass(frozen=True)
class Slice:
    values: tuple[str, ...]  # one for each dimension; empty where the problem has no difficulty or tag
    problems: int
    attempts: int
    solved: int
    pass_rate: float  # as in pass@1, a problem weighs the same however many samples it has
    low: float  # of the 95% interval
    high: float
    human_acceptance: float | None  # the mean over those attempts whose problem has one


class Slicer:
    """Takes a scope's counts once, for any number of tables."""

    def __init__(self, scope: Scope, counts: SampleCounts) -> None:
        rows = scope.problems().values_list("id", "dataset", "difficulty", "tags", "human_acceptance")
        sound, names = {row[0]: row[1:] for row in rows}, dict(Account.objects.values_list("id", "name"))
        facts = [sound.get(row[0], ("", "", [], None)) for row in counts.problems]
        is_sound = np.array([row[0] in sound for row in counts.problems], bool)
        # An account may have gone a moment ago.
        kept = counts.is_first & is_sound[counts.problem] & np.isin(counts.account, list(names))
        self._problem, self._made, self._passed = counts.problem[kept], counts.made[kept], counts.passed[kept]
        self._acceptance = np.array([row[3] for row in facts], float)
        accounts = grouped(account := counts.account[kept])
        models = [names[pk] for pk in account[accounts.rows].tolist()]
        self._owners = {"model": accounts.of, "language": counts.language[kept]}  # the others' are problems
        self._parts: dict[tuple[str, ...], tuple[Groups, tuple[np.ndarray, ...]]] = {}
        # Data sets spell `Easy` and `Greedy` in either case, and filters ignore it too.
        self._members = {
            "model": _Members("model", [(name,) for name in models]),
            "language": _Members("language", [(name,) for name in counts.languages]),
            "dataset": _Members("dataset", [(row[0],) for row in facts]),
            "difficulty": _Members("difficulty", [(row[1].lower(),) for row in facts]),
            "family": _Members("family", [set(map(str.lower, row[2])) or {""} for row in facts]),
        }

    def table(self, *by: Dimension) -> list[Slice]:
        """With no dimension, one slice of everything. A problem is in the family of each of its tags."""
        if len(by) > 2 or len(set(by)) < len(by):
            raise Refused("Slice by one dimension, or by two different ones.")
        owned = tuple(each for each in self._owners if each in by)
        if owned not in self._parts:
            self._parts[owned] = self._summed_parts(*owned)
        parts, figures = self._parts[owned]
        part, places = np.arange(len(parts)), list[Labels]()
        for dimension in by:
            owners = self._owners.get(dimension, self._problem)[parts.rows[part]]
            at, place = self._members[dimension].of(owners)
            part, places = part[at], [*(earlier[at] for earlier in places), place]
        cells = grouped(*places or [np.zeros_like(part)])
        values = (
            tuple(
                self._members[dimension].values[own[row]] for dimension, own in zip(by, places, strict=True)
            )
            for row in cells.rows.tolist()
        )
        sums = (cells.sums(each[part]).tolist() for each in figures)
        return list(map(_slice, values, cells.sizes.tolist(), *sums))

    def _summed_parts(self, *by: str) -> tuple[Groups, tuple[np.ndarray, ...]]:
        """A part is all that one slice has of one problem. Its figures are those that `_slice` takes."""
        parts = grouped(self._problem, *(self._owners[each] for each in by))
        made, acceptance = parts.sums(self._made), self._acceptance[self._problem[parts.rows]]
        rates, passed = parts.sums(self._passed / self._made), parts.sums(self._passed)
        return parts, (
            parts.sizes,
            rates,
            made,
            passed,
            made * ~np.isnan(acceptance),
            made * np.nan_to_num(acceptance),
        )


class _Members:
    """Which of a dimension's values each problem, account or language has."""

    def __init__(self, dimension: Dimension, own: Sequence[Collection[str]]) -> None:
        self.values = in_order(dimension, {value for row in own for value in row})
        places = {value: place for place, value in enumerate(self.values)}
        self._places = np.array([places[value] for row in own for value in row], int)
        self._counts = np.array(list(map(len, own)), int)

    def of(self, owners: Labels) -> tuple[Labels, Labels]:
        """For each value of each owner: where that owner is in `owners`, and the value's place."""
        counts = self._counts[owners]
        at = np.repeat(np.arange(len(owners)), counts)
        shifts = self._counts.cumsum()[owners] - counts.cumsum()
        return at, self._places[np.arange(len(at)) + shifts[at]]


def slices(scope: Scope, *by: Dimension) -> list[Slice]:
    return Slicer(scope, sample_counts(records_of(scope, ATTEMPTS))).table(*by)


def in_order(dimension: Dimension, values: Iterable[str]) -> list[str]:
    def place(value: str) -> tuple[bool, int, str, str]:
        if dimension != "difficulty":
            return not value, 0, value.casefold(), value
        # One that is no known word is most likely a rating.
        level = DIFFICULTIES.index(value) if value in DIFFICULTIES else len(DIFFICULTIES)
        return not value, level, value.zfill(8), value

    return sorted(values, key=place)


def _slice(
    values: tuple[str, ...],
    problems: int,
    questions: float,
    rates: float,
    attempts: float,
    solved: float,
    rated: float,
    acceptance: float,
) -> Slice:
    rate = rates / questions
    # Attempts at one problem are far from independent, so only problems count as evidence.
    low, high = wilson_interval(rate, problems)
    human = acceptance / rated if rated else None
    return Slice(values, problems, int(attempts), int(solved), rate, low, high, human)
