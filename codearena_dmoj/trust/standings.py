"""The board with its uncertainty. Callers let the host catch up first."""

import unicodedata
from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar

from django.core.cache import cache

from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import Board, read_board
from codearena_dmoj.errors import NotFound, Refused
from codearena_dmoj.models import Account
from codearena_dmoj.storable import storable_text
from scoring.intervals import Comparison, compare, intervals
from scoring.ranks import BoundedStanding, rank

CACHE_SECONDS = 24 * 3600
Value = TypeVar("Value")


def bounded_ranking(filters: Filters) -> list[BoundedStanding]:
    return bounded(read_board(filters), filters)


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


def comparison(first: str, second: str, filters: Filters) -> Comparison:
    names = ranked_account(first).name, ranked_account(second).name
    if names[0] == names[1]:
        raise Refused("Name two different accounts.")
    cells = read_board(filters).cells
    for name in names:
        if name not in cells.accounts:
            raise NotFound(f'"{name}" is not on this board.')
    return compare(cells.sheet(names), *names)


def ranked_account(name: str) -> Account:
    """The refusal is the same whether or not an unranked account has the name, which a site may hide."""
    name = unicodedata.normalize("NFC", storable_text(name)).strip()
    if account := Account.objects.filter(name__iexact=name, is_ranked=True).first():
        return account
    raise NotFound(f'There is no ranked account named "{name[:200]}".')


def remembered(inputs: object, work_out: Callable[[], Value]) -> Value:
    """Any change of a score moves the standings, so with them among `inputs` nothing goes stale."""
    if (value := cache.get(key := cache_key(inputs))) is None:
        cache.set(key, value := work_out(), CACHE_SECONDS)
    return value


def cache_key(inputs: object) -> str:
    return f"codearena.trust:{sha256(repr(inputs).encode()).hexdigest()}"
