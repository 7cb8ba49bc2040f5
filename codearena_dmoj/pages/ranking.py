"""The board, and the boards beside it."""

from itertools import zip_longest
from typing import Any

from django.http import HttpRequest, HttpResponse

from codearena_dmoj.analysis.leaks import Suspicion, leak_report
from codearena_dmoj.analysis.separation import Separation, separations
from codearena_dmoj.board.contests import ranking_for
from codearena_dmoj.board.filters import Filters, RankingFilters
from codearena_dmoj.core.host import current_host
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.models import Account
from codearena_dmoj.pages.filter_menus import filter_form
from codearena_dmoj.pages.forms import menu
from codearena_dmoj.pages.marks import keep_suspects
from codearena_dmoj.pages.standings import ROWS_A_PAGE, sorted_csv, sorted_table
from codearena_dmoj.pages.views import (
    page_of,
    page_view,
    query_of,
    render_page,
)


@page_view(is_always_public=True)
def ranking_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, RankingFilters)
    standings, contests = ranking_for(viewer, query), current_host().community.open_contests(viewer)
    form = filter_form(query, menu("contest", "Contest", contests, query.contest, blank="None"))
    context = form | sorted_table(request, standings) | {"contest": query.contest}
    return render_page(request, "ranking", "Arena ranking", context)


@page_view(is_always_public=True)
def ranking_csv(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, RankingFilters)
    return sorted_csv(request, ranking_for(viewer, query), "ranking", *filter(None, [query.contest]))


@page_view(is_always_public=True)
def scores_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    return render_page(request, "scores", "What the scores mean", {"rules": arena_settings().rules})


@page_view()
def leaks_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query_of(request, Filters)  # they only go along to the next page
    found = leak_report()
    keep_suspects(found)
    context = {
        "rows": page_of(request, found.adjusted, ROWS_A_PAGE),
        "suspicions": with_problems(found.suspicions),
    }
    return render_page(request, "leaks", "Leak-adjusted ranking", context)


def with_problems(suspicions: list[Suspicion]) -> list[tuple[Suspicion, list[tuple[str, str | None]]]]:
    """For `parts/suspicions.html`. A published problem has a task id, and no id in the arena."""
    return [(each, list(zip_longest(each.problems, each.problem_ids))) for each in suspicions]


@page_view()
def separation_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    filters = query_of(request, Filters)
    context = filter_form(filters) | separation_tables(request, separations(filters))
    return render_page(request, "separation", "Problems that separate accounts", context)


def separation_tables(request: HttpRequest, found: list[Separation]) -> dict[str, Any]:
    return {
        "page": page_of(request, found),
        "broken": [each for each in reversed(found) if each.looks_broken],
    }
