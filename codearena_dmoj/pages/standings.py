"""A table of standings, sorted by any of its columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.http import HttpRequest

from codearena_dmoj.errors import Refused
from codearena_dmoj.pages.views import page_of
from scoring.ranks import BoundedStanding

ROWS_A_PAGE = 100
LABELS = {
    "rank": "Rank",
    "account": "Account",
    "points": "Dynamic Points",
    "challenge": "Challenge",
    "efficiency": "Efficiency",
    "solved": "Solved",
    "attempted": "Attempted",
    "coverage": "Coverage",
}
ASCENDING_FIRST = ("rank", "account")


@dataclass(frozen=True)
class Heading:
    name: str
    label: str
    order: str  # `ascending` or `descending`, if the table is sorted by it
    next_sort: str


def sorted_table(request: HttpRequest, standings: Sequence[BoundedStanding]) -> dict[str, Any]:
    """The context of `parts/board.html`, by the request's `sort` and `page`."""
    sort = request.GET.get("sort") or "rank"
    column = sort.removeprefix("-")
    if column not in LABELS:
        raise Refused(f"Sort by one of {', '.join(LABELS)}. A minus sign before it puts the highest first.")
    key = (lambda row: row.account.casefold()) if column == "account" else attrgetter(column)
    rows = sorted(standings, key=key, reverse=sort != column)
    return table(standings, sort) | {"standings": page_of(request, rows, ROWS_A_PAGE)}


def table(standings: Sequence[BoundedStanding], sort: str = "rank") -> dict[str, Any]:
    headings = [_heading(name, sort) for name in LABELS]
    return {"standings": standings, "headings": headings, "scale": scale_of(standings)}


def scale_of(standings: Sequence[BoundedStanding]) -> float:
    """The points that fill a bar."""
    return max((row.points_high for row in standings), default=0) or 1


def _heading(name: str, sort: str) -> Heading:
    order = {name: "ascending", f"-{name}": "descending"}.get(sort, "")
    descends_next = order == "ascending" if order else name not in ASCENDING_FIRST
    return Heading(name, LABELS[name], order, f"-{name}" if descends_next else name)
