"""Slices and failure analysis. They hold no code and no hidden case, so they cost a caller nothing."""

from ninja import Query, Router
from pydantic import Field

from codearena_dmoj.analysis.report import Report, report
from codearena_dmoj.analysis.slices import Dimension, Slice, slices
from codearena_dmoj.api.auth import Request, reader
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.requests import OptionalPaging, ScopeQuery
from codearena_dmoj.wire.replies import Page

router = Router(tags=["report"], auth=reader)


class SliceQuery(ScopeQuery):
    by: Dimension
    cross: Dimension | None = Field(None, description="A second dimension.")


@router.get("report", response=replying(Report))
def get_report(request: Request, query: Query[ScopeQuery]) -> Report:
    """As `codearena report --json`."""
    return report(query.scope(request.auth))


@router.get("report/slices", response=replying(Page[Slice]))
def get_slices(
    request: Request, query: Query[SliceQuery], paging: Query[OptionalPaging]
) -> dict[str, object]:
    """Pass rates by one dimension, or by two crossed."""
    found = slices(query.scope(request.auth), *([query.by, query.cross] if query.cross else [query.by]))
    return paging.page(found)
