"""Pass rates by one or two dimensions."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, get_args

import numpy as np
from scipy.sparse import csr_array

from codearena_dmoj.analysis.pass_at_k import SampleCount, of_first_runs, sample_counts
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.errors import Refused
from codearena_dmoj.models import Account
from scoring.proportions import wilson_interval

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

    def __init__(self, scope: Scope, counts: Iterable[SampleCount]) -> None:
        facts = list(scope.problems().values_list("id", "dataset", "difficulty", "tags", "human_acceptance"))
        names = dict(Account.objects.values_list("id", "name"))
        places = {row[0]: place for place, row in enumerate(facts)}
        self.problem_count = len(facts)
        # One may have come or gone a moment ago.
        self.counts = [c for c in of_first_runs(counts) if c.problem in places and c.account in names]
        self._problem = np.array([places[each.problem] for each in self.counts], int)
        self._made = np.array([each.made for each in self.counts])
        self._passed = np.array([each.passed for each in self.counts])
        self._acceptance = np.array([row[4] for row in facts], float)[self._problem]
        # Data sets spell `Easy` and `Greedy` in either case, and filters ignore it too.
        self._members = {
            "model": _members("model", [(names[each.account],) for each in self.counts]),
            "language": _members("language", [(each.language,) for each in self.counts]),
            "dataset": self._of_problems("dataset", [(row[1],) for row in facts]),
            "difficulty": self._of_problems("difficulty", [(row[2].lower(),) for row in facts]),
            "family": self._of_problems("family", [set(map(str.lower, row[3])) or {""} for row in facts]),
        }

    def table(self, *by: Dimension) -> list[Slice]:
        """With no dimension, one slice of everything. A problem is in the family of each of its tags."""
        if len(by) > 2 or len(set(by)) < len(by):
            raise Refused("Slice by one dimension, or by two different ones.")
        rows = np.arange(len(self.counts))
        keys = np.zeros_like(rows)
        for dimension in by:
            values, members = self._members[dimension]
            at, value = members[rows].nonzero()
            rows, keys = rows[at], keys[at] * len(values) + value
        distinct, cell = np.unique(keys, return_inverse=True)
        pairs = np.sort(cell * self.problem_count + self._problem[rows])
        problems = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] // self.problem_count)
        made, acceptance = self._made[rows], self._acceptance[rows]
        passed, is_rated = self._passed[rows], ~np.isnan(acceptance)
        figures = (
            np.ones(len(rows)),
            passed / made,
            made,
            passed,
            made * is_rated,
            made * np.nan_to_num(acceptance),
        )
        sums = (np.bincount(cell, each).tolist() for each in figures)
        return list(
            map(_slice, (self._values(key, by) for key in distinct.tolist()), problems.tolist(), *sums)
        )

    def _of_problems(
        self, dimension: Dimension, own: Sequence[Collection[str]]
    ) -> tuple[list[str], csr_array]:
        values, members = _members(dimension, own)
        return values, members[self._problem]

    def _values(self, key: int, by: Sequence[Dimension]) -> tuple[str, ...]:
        values = [self._members[dimension][0] for dimension in by]
        places = divmod(key, len(values[1])) if len(by) == 2 else [key]
        return tuple(own[place] for own, place in zip(values, places, strict=False))


def slices(scope: Scope, *by: Dimension) -> list[Slice]:
    return Slicer(scope, sample_counts(scope)).table(*by)


def in_order(dimension: Dimension, values: Iterable[str]) -> list[str]:
    def place(value: str) -> tuple[bool, int, str, str]:
        if dimension != "difficulty":
            return not value, 0, value.casefold(), value
        # One that is no known word is most likely a rating.
        level = DIFFICULTIES.index(value) if value in DIFFICULTIES else len(DIFFICULTIES)
        return not value, level, value.zfill(8), value

    return sorted(values, key=place)


def _members(dimension: Dimension, own: Sequence[Collection[str]]) -> tuple[list[str], csr_array]:
    """All values in order, and a matrix that says which of them each row has."""
    flat = [value for row in own for value in row]
    values = in_order(dimension, set(flat))
    numbers = {value: number for number, value in enumerate(values)}
    parts = np.ones(len(flat), bool), [numbers[value] for value in flat], [0, *accumulate(map(len, own))]
    return values, csr_array(parts, shape=(len(own), len(values)))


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
