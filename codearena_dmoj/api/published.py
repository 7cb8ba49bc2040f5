"""The published field: other people's results."""

from ninja import Query, Router
from pydantic import Field

from codearena_dmoj.analysis.comparison import Comparison
from codearena_dmoj.analysis.leaks import Suspicion, published_suspicions
from codearena_dmoj.analysis.published import published_comparison, published_ranking
from codearena_dmoj.analysis.separation import Separation, separations
from codearena_dmoj.api.analysis import Pair
from codearena_dmoj.api.auth import Request, reader
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.requests import OptionalPaging
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.wire.inputs import Label
from codearena_dmoj.wire.replies import Page
from scoring.ranks import PublishedStanding

router = Router(tags=["published"])


class FieldQuery(Filters):
    model: list[Label] = Field([], max_length=20, description="Accounts or runs to place in the field.")


@router.get("published/ranking", auth=reader, response=replying(Page[PublishedStanding]))
def get_published_ranking(
    request: Request, query: Query[FieldQuery], paging: Query[OptionalPaging]
) -> dict[str, object]:
    """By rating."""
    return paging.page(published_ranking(query.filters(), query.model))


@router.get("published/leak", auth=reader, response=replying(Page[Suspicion]))
def list_published_leaks(
    request: Request, query: Query[FieldQuery], paging: Query[OptionalPaging]
) -> dict[str, object]:
    return paging.page(published_suspicions(query.filters(), query.model))


@router.get("published/comparison", auth=reader, response=replying(Comparison))
def compare_published(request: Request, query: Query[Pair]) -> Comparison:
    """Either name may also be that of an account or a run."""
    return published_comparison(query.first, query.second, query.filters())


@router.get("published/separation", auth=reader, response=replying(Page[Separation]))
def list_published_separations(
    request: Request, filters: Query[Filters], paging: Query[OptionalPaging]
) -> dict[str, object]:
    return paging.page(separations(filters, is_published=True))
