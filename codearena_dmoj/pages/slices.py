"""Pass rates by one dimension, or by two."""

from django.http import HttpRequest, HttpResponse

from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.analysis.slices import Dimension, slices
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import ranking
from codearena_dmoj.models import Account
from codearena_dmoj.pages.accounts import shown_account
from codearena_dmoj.pages.figures import DIMENSIONS, heat_map
from codearena_dmoj.pages.filter_menus import filter_form, findable_in
from codearena_dmoj.pages.forms import menu, menu_of_names
from codearena_dmoj.pages.views import page_of, page_view, query_of, render_page
from codearena_dmoj.wire.inputs import Label

MAX_HEAT_CELLS = 1500


class SliceQuery(Filters):
    by: Dimension = "model"
    cross: Dimension | None = None
    model: Label | None = None


@page_view()
def slices_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, SliceQuery)
    account = shown_account(query.model, viewer) if query.model else None
    by = [query.by] if query.cross in (None, query.by) else [query.by, query.cross]
    found = slices(Scope(account, query.filters(), viewer), *by)
    menus = (
        menu_of_names("model", "Account", [row.account for row in ranking(query.filters())], query.model),
        menu("by", "By", DIMENSIONS, query.by, ""),
        menu("cross", "And by", DIMENSIONS, query.cross, "Nothing"),
    )
    among = findable_in(Scope(account).attempts()) if account else None
    context = filter_form(query, *menus, among=among) | {
        "account": account,
        "by": by,
        "slices": page_of(request, found, 100),
    }
    if len(by) == 2:
        heat = heat_map(found, *by)
        context["heat_map"] = heat if len(heat.rows) * len(heat.columns) <= MAX_HEAT_CELLS else None
    return render_page(request, "slices", "Slices", context)
