"""The published field: its ranking, leaks, comparisons and problems."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from pydantic import Field

from codearena_dmoj.analysis.leaks import published_suspicions
from codearena_dmoj.analysis.published import published_comparison, published_ranking
from codearena_dmoj.analysis.separation import separations
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.notes import published_note
from codearena_dmoj.board.published import published_models
from codearena_dmoj.board.ranking import as_csv, ranking
from codearena_dmoj.errors import Refused
from codearena_dmoj.models import Account, PublishedProblem
from codearena_dmoj.pages.comparisons import MAX_LABEL_LENGTH, PairQuery
from codearena_dmoj.pages.filter_menus import Findable, filter_form
from codearena_dmoj.pages.forms import Menu, menu_of_names
from codearena_dmoj.pages.links import address, filters_in_force
from codearena_dmoj.pages.ranking import separation_tables, with_problems
from codearena_dmoj.pages.standings import ROWS_A_PAGE
from codearena_dmoj.pages.views import csv_download, page_of, page_view, query_of, render_page
from codearena_dmoj.wire.inputs import Text

TABS = {
    "published": "Ranking",
    "published-leaks": "Leaks",
    "published-comparison": "Compare",
    "published-separation": "Problems",
}


class PlacingQuery(Filters):
    model: Text | None = Field(None, max_length=MAX_LABEL_LENGTH)

    @property
    def models(self) -> list[str]:
        return [self.model] if self.model else []


@page_view()
def ranking_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, PlacingQuery)

    def findings() -> dict[str, Any]:
        rows = published_ranking(query.filters(), query.models)
        return {
            "standings": page_of(request, rows, ROWS_A_PAGE),
            "placed": [row for row in rows if row.judged_on],
            "note": published_note(rows),
        }

    return _page(request, "published", query, findings, _placing_menu(query))


@page_view()
def ranking_csv(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, PlacingQuery)
    rows = published_ranking(query.filters(), query.models)
    return csv_download(["published", *filters_in_force(request).values()], as_csv(rows))


@page_view()
def leaks_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, PlacingQuery)

    def findings() -> dict[str, Any]:
        return {"suspicions": with_problems(published_suspicions(query.filters(), query.models))}

    return _page(request, "published_leaks", query, findings, _placing_menu(query))


@page_view()
def comparison_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, PairQuery)

    def findings() -> dict[str, Any]:
        if not (query.first and query.second):
            return {}
        paired = published_comparison(query.first, query.second, query.filters())
        sides = (paired.first, paired.only_first_ids), (paired.second, paired.only_second_ids)
        return {
            "paired": paired,
            "sides": [{"label": label, "flips": task_ids} for label, task_ids in sides],
            "neither_solved": paired.problems - paired.both_solved - len(paired.differences),
        }

    names = published_models(query.dataset) | _judged_names()
    menus = (
        menu_of_names(key, key.capitalize(), names, getattr(query, key), "Choose")
        for key in ("first", "second")
    )
    return _page(request, "published_comparison", query, findings, *menus)


@page_view()
def separation_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, Filters)
    return _page(request, "separation", query, lambda: separation_tables(request, separations(query, True)))


def _page(
    request: HttpRequest, template: str, query: Filters, findings: Callable[[], dict[str, Any]], *menus: Menu
) -> HttpResponse:
    facts = PublishedProblem.objects.values_list("dataset", "difficulty", "date").distinct()
    context = filter_form(
        query, *menus, among=[Findable(name, level, (), date) for name, level, date in facts]
    )
    current, filters = getattr(request.resolver_match, "url_name", None), filters_in_force(request)
    context["tabs"] = [(label, address(name, **filters), name == current) for name, label in TABS.items()]
    try:
        context |= findings()
    except Refused as refusal:  # the form stays, to mend it with
        context["hindrance"] = str(refusal)
    return render_page(request, template, "Published results", context)


def _placing_menu(query: PlacingQuery) -> Menu:
    return menu_of_names("model", "Place among them", _judged_names(), query.model, "Nobody")


def _judged_names() -> set[str]:
    return {row.account for row in ranking(Filters())}
