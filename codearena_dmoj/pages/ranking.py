"""The board, and the boards beside it."""

from django.http import HttpRequest, HttpResponse

from codearena_dmoj.analysis.leaks import leak_report
from codearena_dmoj.analysis.pass_at_k import pass_rates
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import as_csv, bounded_ranking
from codearena_dmoj.models import Account
from codearena_dmoj.pages.forms import filter_form
from codearena_dmoj.pages.standings import ROWS_A_PAGE, sorted_table
from codearena_dmoj.pages.views import (
    csv_download,
    page_of,
    page_view,
    query_of,
    refuse_unknown_filters,
    render_page,
)


@page_view(is_always_public=True)
def ranking_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    filters = query_of(request, Filters)
    context = filter_form(filters) | sorted_table(request, bounded_ranking(filters))
    return render_page(request, "ranking", "Arena ranking", context)


@page_view(is_always_public=True)
def ranking_csv(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    return csv_download("ranking", as_csv(bounded_ranking(query_of(request, Filters))))


@page_view()
def sampling_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    filters = query_of(request, Filters)
    rows = pass_rates(Scope(filters=filters))
    context = filter_form(filters) | {"rows": page_of(request, rows, ROWS_A_PAGE)}
    return render_page(request, "sampling", "pass@k", context)


@page_view()
def leaks_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    refuse_unknown_filters(request)
    found = leak_report()
    context = {
        "rows": page_of(request, found.adjusted, ROWS_A_PAGE),
        "suspicions": [
            (each, list(zip(each.problem_ids, each.problems, strict=True))) for each in found.suspicions
        ],
    }
    return render_page(request, "leaks", "Leak-adjusted ranking", context)
