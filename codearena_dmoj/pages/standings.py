"""A table of standings, sorted by any of its columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse

from codearena_dmoj.board.notes import board_note
from codearena_dmoj.board.ranking import as_csv
from codearena_dmoj.errors import Refused
from codearena_dmoj.pages.links import filters_in_force
from codearena_dmoj.pages.views import csv_download, page_of
from scoring.ranks import BoundedStanding, RatedStanding

ROWS_A_PAGE = 100
LABELS = {
    "rank": "Rank",
    "account": "Account",
    "points": "Dynamic Points",
    "rating": "Rating",
    "challenge": "Challenge points",
    "efficiency": "Efficiency points",
    "solved": "Solved",
    "attempted": "Attempted",
    "coverage": "Coverage",
}
MEANINGS = {"account": "", "attempted": "solved", "coverage": "solved"}  # the others have their own name
ASCENDING_FIRST = ("rank", "account")


@dataclass(frozen=True)
class Heading:
    name: str
    label: str
    order: str  # `ascending` or `descending`, if the table is sorted by it
    next_sort: str
    meaning: str  # its place among the explanations of scores


def sorted_table(request: HttpRequest, standings: Sequence[BoundedStanding]) -> dict[str, Any]:
    """The context of `parts/board.html`, by the request's `sort` and `page`."""
    rows = page_of(request, _sorted(request, standings), ROWS_A_PAGE)
    return table(standings, _sort_of(request)) | {"standings": rows}


def sorted_csv(request: HttpRequest, standings: Sequence[BoundedStanding], *name: str) -> HttpResponse:
    """In the table's order. The file's name says how it is filtered and sorted."""
    filters = filters_in_force(request).items()
    parts = [*name, *(f"{key}-{value}" if key in ("since", "until") else value for key, value in filters)]
    if (sort := _sort_of(request)) != "rank":
        parts.append(f"by-{sort.removeprefix('-')}")
    return csv_download(parts, as_csv(_sorted(request, standings)))


def _sort_of(request: HttpRequest) -> str:
    sort = request.GET.get("sort") or "rank"
    if sort.removeprefix("-") not in LABELS:
        raise Refused(f"Sort by one of {', '.join(LABELS)}. A minus sign before it puts the highest first.")
    return sort


def _sorted(request: HttpRequest, standings: Sequence[BoundedStanding]) -> list[BoundedStanding]:
    column = (sort := _sort_of(request)).removeprefix("-")
    if not all(hasattr(row, column) for row in standings):
        raise Refused("A checkpoint has no ratings.")
    key = (lambda row: row.account.casefold()) if column == "account" else attrgetter(column)
    return sorted(standings, key=key, reverse=sort != column)


def table(standings: Sequence[BoundedStanding], sort: str = "rank") -> dict[str, Any]:
    rated = [row for row in standings if isinstance(row, RatedStanding)]  # a checkpoint's are not
    has_ratings = len(rated) > 1
    return {
        "standings": standings,
        "headings": [_heading(name, sort) for name in LABELS if has_ratings or name != "rating"],
        "scale": scale_of(standings),
        "has_ratings": has_ratings,
        "note": board_note(rated),
    }


def scale_of(standings: Sequence[BoundedStanding]) -> float:
    """The points that fill a bar."""
    return max((row.points_high for row in standings), default=0) or 1


def _heading(name: str, sort: str) -> Heading:
    order = {name: "ascending", f"-{name}": "descending"}.get(sort, "")
    descends_next = order == "ascending" if order else name not in ASCENDING_FIRST
    return Heading(name, LABELS[name], order, f"-{name}" if descends_next else name, MEANINGS.get(name, name))
