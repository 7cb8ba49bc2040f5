"""One account, and two side by side."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse

from codearena_dmoj.accounts.access import visible_submissions
from codearena_dmoj.analysis.checkpoints import history
from codearena_dmoj.analysis.comparison import comparison, ranked_account
from codearena_dmoj.analysis.report import Report, report
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.analysis.slices import Dimension, in_order
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import bounded_ranking, ranking
from codearena_dmoj.errors import NotFound
from codearena_dmoj.models import Account
from codearena_dmoj.pages.figures import extreme_families, heat_map
from codearena_dmoj.pages.forms import filter_form, menu_of_names
from codearena_dmoj.pages.standings import scale_of
from codearena_dmoj.pages.submission_lists import listed, newest_first
from codearena_dmoj.pages.views import page_view, query_of, render_page
from codearena_dmoj.wire.inputs import Label

LATEST_SUBMISSIONS = 8
LATEST_CHECKPOINTS = 24
COMPARED: tuple[Dimension, ...] = ("dataset", "language", "difficulty")


class AccountQuery(Filters):
    name: Label  # in the query, since a path cannot hold a name like `org/../x`


class PairQuery(Filters):
    first: Label | None = None
    second: Label | None = None


@page_view()
def account_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, AccountQuery)
    account, filters = shown_account(query.name, viewer), query.filters()
    found = report(Scope(account, filters, viewer))
    board = bounded_ranking(filters)
    past = history(account)[: -LATEST_CHECKPOINTS - 1 : -1]
    context = filter_form(query) | {
        "account": account,
        "standing": next((row for row in board if row.account == account.name), None),
        "field_size": len(board),
        "report": found,
        "heat_map": heat_map(found.crossed, *found.crossed_by),
        "families": zip(("Strongest", "Weakest"), extreme_families(found), strict=True),
        "past": past,
        "scale": scale_of(past),
        "submissions": listed(
            newest_first(viewer, filters).filter(account=account)[:LATEST_SUBMISSIONS], viewer
        ),
    }
    return render_page(request, "model", account.name, context)


@page_view()
def comparison_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, PairQuery)
    filters = query.filters()
    names = [row.account for row in ranking(filters)]
    first = menu_of_names("first", "First", names, query.first, "Choose")
    second = menu_of_names("second", "Second", names, query.second, "Choose")
    context = filter_form(query, first, second)
    if query.first and query.second:
        context |= _compared(ranked_account(query.first), ranked_account(query.second), filters, viewer)
    elif len(names) < 2:
        context["hindrance"] = "There are not two accounts on this board yet."
    return render_page(request, "comparison", "Compare two accounts", context)


def shown_account(name: str, viewer: Account | None) -> Account:
    """An unranked one is known only by its submissions, since a site may hide who its users are."""
    account = Account.objects.filter(name__iexact=name).first()
    if account and (
        account.is_ranked or account == viewer or visible_submissions(viewer).filter(account=account).exists()
    ):
        return account
    raise NotFound(f'There is no account named "{name}".')


def _compared(first: Account, second: Account, filters: Filters, viewer: Account | None) -> dict[str, Any]:
    board = {row.account: row for row in bounded_ranking(filters)}
    if absent := [each.name for each in (first, second) if each.name not in board]:
        return {"hindrance": f"{absent[0]} has no attempt that fits these filters."}
    if first == second:
        return {"hindrance": "Choose two different accounts."}
    paired = comparison(first.name, second.name, filters)
    reports = [report(Scope(each, filters, viewer)) for each in (first, second)]
    return {
        "paired": paired,
        "neither_solved": paired.problems - paired.both_solved - paired.only_first - paired.only_second,
        "sides": [(board[each.name], found) for each, found in zip((first, second), reports, strict=True)],
        "scale": scale_of([board[first.name], board[second.name]]),
        "tables": [(dimension, list(_abreast(reports, dimension))) for dimension in COMPARED],
    }


def _abreast(reports: list[Report], dimension: Dimension) -> Iterator[tuple[str, list[Any]]]:
    sides = [{each.values[0]: each for each in found.slices[dimension]} for found in reports]
    for value in in_order(dimension, {value for side in sides for value in side}):
        yield value, [side.get(value) for side in sides]
