"""Pass rates by one or two dimensions. The database does the counting."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from operator import itemgetter
from typing import Any, Literal

from django.db.models import Count, Q, Sum

from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.errors import Refused
from scoring.proportions import wilson_interval

Dimension = Literal["model", "language", "difficulty", "family", "dataset"]
By = tuple[Dimension, ...]
COLUMNS: dict[Dimension, str] = {
    "model": "account__name",
    "language": "language",
    "difficulty": "problem__difficulty",
    "family": "problem__tags",
    "dataset": "problem__dataset",
}
COUNTS = {
    "problems": Count("problem", distinct=True),
    "attempts": Count("pk"),
    "solved": Count("pk", filter=Q(is_solved=True)),
    "rated": Count("problem__human_acceptance"),
    "acceptance": Sum("problem__human_acceptance"),
}
# The words of LeetCode, LiveCodeBench and APPS, from easy to hard.
DIFFICULTIES = ("easy", "introductory", "medium", "interview", "hard", "competition")


@dataclass(frozen=True)
class Slice:
    values: tuple[str, ...]  # one for each dimension; empty where the problem has no difficulty or tag
    problems: int
    attempts: int
    solved: int
    pass_rate: float
    low: float  # of the 95% interval
    high: float
    human_acceptance: float | None  # the mean over those attempts whose problem has one


def slices(scope: Scope, *by: Dimension) -> list[Slice]:
    """With no dimension, one slice of everything. A problem is in the family of each of its tags."""
    return slice_tables(scope, [by])[by]


def slice_tables(scope: Scope, tables: Sequence[By]) -> dict[By, list[Slice]]:
    """Counts of distinct problems add up over the facts of a problem, so tables can share a query."""
    if any(len(by) > 2 or len(set(by)) < len(by) for by in tables):
        raise Refused("Slice by one dimension, or by two different ones.")
    splitting = {"language"} if scope.account else {"language", "model"}  # one problem into several rows
    sharing = defaultdict(list)
    for by in tables:
        sharing[frozenset(splitting.intersection(by))].append(by)
    found: dict[By, list[Slice]] = {}
    for group in sharing.values():
        columns = sorted({COLUMNS[dimension] for by in group for dimension in by})
        attempts = scope.attempts()
        rows = (
            list(attempts.values(*columns).annotate(**COUNTS)) if columns else [attempts.aggregate(**COUNTS)]
        )
        found |= {by: _table(rows, by) for by in group}
    return found


def in_order(dimension: Dimension, values: Iterable[str]) -> list[str]:
    """As a table has them: difficulties from easy to hard."""
    return sorted(values, key=lambda value: list(_order((dimension,), (value,))))


def _table(rows: list[Any], by: By) -> list[Slice]:
    members = defaultdict(list)
    for row in rows:
        for values in product(*[_values(dimension, row[COLUMNS[dimension]]) for dimension in by]):
            members[values].append(row)
    found = (
        _slice(values, **{name: sum(filter(None, map(itemgetter(name), own))) for name in COUNTS})
        for values, own in members.items()
        if own[0]["attempts"]
    )
    return sorted(found, key=lambda each: list(_order(by, each.values)))


def _values(dimension: Dimension, stored: Any) -> set[str]:
    """Data sets spell `Easy` and `Greedy` in either case, and filters ignore it too."""
    if dimension == "family":
        return {tag.lower() for tag in stored} or {""}
    return {stored.lower() if dimension == "difficulty" else stored}


def _slice(
    values: tuple[str, ...], problems: int, attempts: int, solved: int, rated: int, acceptance: float
) -> Slice:
    rate = solved / attempts
    # Attempts at one problem are far from independent, so only problems count as evidence.
    low, high = wilson_interval(rate, problems)
    return Slice(values, problems, attempts, solved, rate, low, high, acceptance / rated if rated else None)


def _order(by: By, values: tuple[str, ...]) -> Iterator[tuple[bool, int, str]]:
    for dimension, value in zip(by, values, strict=True):
        if dimension != "difficulty":
            yield not value, 0, value.casefold()
        elif value in DIFFICULTIES:
            yield False, DIFFICULTIES.index(value), value
        else:  # a rating, most likely
            yield not value, len(DIFFICULTIES), value.zfill(8)
