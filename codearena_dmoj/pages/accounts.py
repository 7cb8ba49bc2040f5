"""One account."""

from django.http import HttpRequest, HttpResponse

from codearena_dmoj.accounts.access import visible_submissions
from codearena_dmoj.analysis.checkpoints import history
from codearena_dmoj.analysis.report import report
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import bounded_ranking
from codearena_dmoj.errors import NotFound
from codearena_dmoj.models import Account
from codearena_dmoj.pages.figures import extreme_families, heat_map, rate_tables
from codearena_dmoj.pages.filter_menus import filter_form, findable_in
from codearena_dmoj.pages.standings import scale_of
from codearena_dmoj.pages.submission_lists import listed, newest_first
from codearena_dmoj.pages.views import page_view, query_of, render_page
from codearena_dmoj.wire.inputs import Label

LATEST_SUBMISSIONS = 8
LATEST_CHECKPOINTS = 24


class AccountQuery(Filters):
    name: Label  # in the query, since a path cannot hold a name like `org/../x`


@page_view()
def account_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, AccountQuery)
    account, filters = shown_account(query.name, viewer), query.filters()
    found = report(Scope(account, filters, viewer))
    board = bounded_ranking(filters)
    past = history(account)[: -LATEST_CHECKPOINTS - 1 : -1]
    context = filter_form(query, among=findable_in(visible_submissions(viewer).filter(account=account))) | {
        "account": account,
        "standing": next((row for row in board if row.account == account.name), None),
        "field_size": len(board),
        "report": found,
        "tables": rate_tables(found.models),
        "heat_map": heat_map(found.crossed, *found.crossed_by),
        "families": zip(("Strongest", "Weakest"), extreme_families(found), strict=True),
        "past": past,
        "scale": scale_of(past),
        "submissions": listed(
            newest_first(viewer, filters).filter(account=account)[:LATEST_SUBMISSIONS], viewer
        ),
    }
    return render_page(request, "model", account.name, context)


def shown_account(name: str, viewer: Account | None) -> Account:
    """An unranked one is known only by its submissions, since a site may hide who its users are."""
    account = Account.objects.filter(name__iexact=name).first()
    if account and (
        account.is_ranked or account == viewer or visible_submissions(viewer).filter(account=account).exists()
    ):
        return account
    raise NotFound(f'There is no account named "{name}".')
