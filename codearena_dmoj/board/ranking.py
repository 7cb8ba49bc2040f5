"""The board: who stands where, and how sure that is."""

import dataclasses
import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

import numpy as np
from django.core.cache import cache
from django.db.models import QuerySet

from codearena_dmoj.board.attempts import copies_among, with_entries
from codearena_dmoj.board.columns import CELL, CELL_FIELDS, key_of, packed
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.refresh import make_current
from codearena_dmoj.common.csv_text import csv_text
from codearena_dmoj.core.host import current_host
from codearena_dmoj.models import Account, BoardColumn, StoredProblem
from scoring.cells import Cells
from scoring.intervals import intervals
from scoring.ranks import BoundedStanding, RatedStanding, Standing, rank
from scoring.rating import ratings

CACHE_SECONDS = 24 * 3600
Value = TypeVar("Value")


@dataclass(frozen=True)
class Board:
    cells: Cells
    origins: list[str]  # of the cells' columns: the problems that somebody tried
    problem_count: int  # with those that nobody did


def ranking(filters: Filters) -> list[Standing]:
    return rank(read_board(filters).cells.totals())


def ranked_problems(filters: Filters) -> QuerySet[StoredProblem]:
    """Every reading of the board starts here."""
    make_current()
    return filters.narrow(current_host().community.visible_problems(None)).filter(held_out="")


def read_board(filters: Filters) -> Board:
    problems, language = ranked_problems(filters), filters.language or ""
    wanted = {key_of(copies): copies for copies in copies_among(problems)}
    stored = BoardColumn.objects.filter(problem__in=problems)
    found = dict(stored.filter(language=language).values_list("copies", "cells"))
    scored = set(stored.filter(language="").values_list("copies", flat=True)) if language else found.keys()
    # Two of three copies have no stored column, nor has a problem that was never scored.
    for copies in with_entries(copies for key, copies in wanted.items() if key not in scored):
        found[key_of(copies)] = packed(copies.scores(language))
    return _board({copies.origin: found.get(key, b"") for key, copies in wanted.items()})


def past_board(before: datetime.datetime) -> Board:
    """The overall board, from the attempts made before that moment."""
    return board_from_attempts(ranked_problems(Filters()), before)


def board_from_attempts(problems: QuerySet[StoredProblem], before: datetime.datetime | None = None) -> Board:
    """It reads no stored score."""
    scored = with_entries(copies_among(problems), before)
    return _board({copies.origin: packed(copies.scores()) for copies in scored})


def _board(columns: dict[str, bytes | memoryview]) -> Board:
    """Rows go by name and columns by origin, so that seeded draws do not depend on the order of storing."""
    tried = {origin: column for origin, column in columns.items() if len(column)}
    cells = np.frombuffer(b"".join(tried.values()), CELL_FIELDS)
    places = np.repeat(np.arange(len(tried)), [len(column) // CELL.size for column in tried.values()])
    ids = np.ascontiguousarray(cells["account"])
    is_present = np.bincount(ids).astype(bool)
    accounts = sorted(
        (name, pk)
        for name, pk in Account.objects.values_list("name", "id")
        if pk < len(is_present) and is_present[pk]
    )
    row_of = np.full(len(is_present), -1)
    row_of[[pk for _, pk in accounts]] = np.arange(len(accounts))
    rows = row_of[ids]
    # An account may have been deleted a moment ago.
    kept = slice(None) if len(accounts) == is_present.sum() else rows >= 0
    figures = (np.ascontiguousarray(cells[name][kept]) for name in ("is_solved", "challenge", "efficiency"))
    names = [name for name, _ in accounts]
    return Board(Cells(names, len(tried), rows[kept], places[kept], *figures), list(tried), len(columns))


def bounded_ranking(filters: Filters) -> list[RatedStanding]:
    return rated(read_board(filters), filters)


def rated(board: Board, which: object) -> list[RatedStanding]:
    rows = bounded(board, which)
    found = remembered(("ratings", which, rows, board.origins), lambda: ratings(board.cells))
    return [
        RatedStanding(**vars(row), **found[row.account]._asdict(), missed=len(board.origins) - row.attempted)
        for row in rows
    ]


def bounded(board: Board, which: object) -> list[BoundedStanding]:
    """`which` tells apart boards that happen to have the same standings."""
    standings = rank(board.cells.totals())
    found = remembered(("intervals", which, standings, board.origins), lambda: intervals(board.cells))
    return [
        BoundedStanding(
            **vars(row),
            **found[row.account]._asdict(),
            coverage=round(row.attempted / board.problem_count, 6),
        )
        for row in standings
    ]


def remembered(inputs: object, work_out: Callable[[], Value]) -> Value:
    """Any change of a score moves the standings, so with them among `inputs` nothing goes stale."""
    if (value := cache.get(key := cache_key(inputs))) is None:
        cache.set(key, value := work_out(), CACHE_SECONDS)
    return value


def cache_key(inputs: object) -> str:
    return f"codearena.trust:{sha256(repr(inputs).encode()).hexdigest()}"


def as_csv(standings: Sequence[BoundedStanding]) -> str:
    names = [field.name for field in dataclasses.fields(standings[0] if standings else RatedStanding)]
    return csv_text([names, *map(dataclasses.astuple, standings)])
