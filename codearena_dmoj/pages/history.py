"""Checkpoints."""

from django.http import HttpRequest, HttpResponse

from codearena_dmoj.analysis.checkpoints import checkpoints, frozen_board
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import ranking
from codearena_dmoj.models import Account
from codearena_dmoj.pages.standings import sorted_csv, sorted_table
from codearena_dmoj.pages.views import (
    page_of,
    page_view,
    query_of,
    refuse_unknown_filters,
    render_page,
)

TRACED_CHECKPOINTS = 5
TRACED_ACCOUNTS = 20


@page_view(is_always_public=True)
def history_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query_of(request, Filters)  # they only go along to the next page
    taken = checkpoints()
    traced = taken[-TRACED_CHECKPOINTS:]
    boards = [{row.account: row for row in frozen_board(each.name).standings} for each in traced]
    leaders = ranking(Filters())[:TRACED_ACCOUNTS] if taken else []
    context = {
        "checkpoints": page_of(request, taken[::-1], 24),
        "traced": traced,
        "traces": [(row.account, [*(board.get(row.account) for board in boards), row]) for row in leaders],
    }
    return render_page(request, "history", "History", context)


@page_view(is_always_public=True)
def checkpoint_page(request: HttpRequest, viewer: Account | None, name: str) -> HttpResponse:
    query_of(request, Filters)
    board = frozen_board(name)
    context = {"checkpoint": board, "address": request.build_absolute_uri(request.path)}
    context |= sorted_table(request, board.standings)
    return render_page(request, "checkpoint", f"Checkpoint {board.name}", context)


@page_view(is_always_public=True)
def checkpoint_csv(request: HttpRequest, viewer: Account | None, name: str) -> HttpResponse:
    refuse_unknown_filters(request)
    board = frozen_board(name)
    return sorted_csv(request, board.standings, "ranking", board.name)
