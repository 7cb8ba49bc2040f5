"""Checkpoints."""

from django.http import HttpRequest, HttpResponse

from codearena_dmoj.analysis.checkpoints import checkpoints, frozen_board
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import as_csv, ranking
from codearena_dmoj.models import Account
from codearena_dmoj.pages.standings import sorted_table
from codearena_dmoj.pages.views import csv_download, page_of, page_view, refuse_unknown_filters, render_page

TRACED_CHECKPOINTS = 5
TRACED_ACCOUNTS = 20


@page_view(is_always_public=True)
def history_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    refuse_unknown_filters(request)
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
    refuse_unknown_filters(request)
    board = frozen_board(name)
    context = {"checkpoint": board, "address": request.build_absolute_uri(request.path)}
    context |= sorted_table(request, board.standings)
    return render_page(request, "checkpoint", f"Checkpoint {board.name}", context)


@page_view(is_always_public=True)
def checkpoint_csv(request: HttpRequest, viewer: Account | None, name: str) -> HttpResponse:
    refuse_unknown_filters(request)
    board = frozen_board(name)
    return csv_download(f"ranking-{board.name}", as_csv(board.standings))
