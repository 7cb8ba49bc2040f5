"""Slices and failure analysis. They hold no code and no hidden case, so they cost a caller nothing."""

from ninja import Query, Router
from pydantic import Field

from codearena_dmoj.accounts import account_named
from codearena_dmoj.analysis.report import Report, report
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.analysis.slices import Dimension, Slice, slices
from codearena_dmoj.api.auth import Request, reader
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.requests import OptionalPaging
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.wire.inputs import Label
from codearena_dmoj.wire.replies import Page

router = Router(tags=["report"], auth=reader)


class ReportQuery(Filters):
    model: Label | None = Field(None, description="Only this account. By default, all ranked ones.")


class SliceQuery(ReportQuery):
    by: Dimension
    cross: Dimension | None = Field(None, description="A second dimension.")


@router.get("report", response=replying(Report))
def get_report(request: Request, query: Query[ReportQuery]) -> Report:
    """As `codearena report --json`."""
    return report(_scope(request, query))


@router.get("report/slices", response=replying(Page[Slice]))
def get_slices(
    request: Request, query: Query[SliceQuery], paging: Query[OptionalPaging]
) -> dict[str, object]:
    """Pass rates by one dimension, or by two crossed."""
    found = slices(_scope(request, query), *([query.by, query.cross] if query.cross else [query.by]))
    return paging.page(found)


def _scope(request: Request, query: ReportQuery) -> Scope:
    return Scope(account_named(query.model) if query.model else None, query, request.auth)
