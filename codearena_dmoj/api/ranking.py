from django.http import HttpRequest
from ninja import Query, Router

from codearena_dmoj.accounts.authentication import count_request
from codearena_dmoj.api.auth import optional_caller
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.requests import OptionalPaging
from codearena_dmoj.board.contests import ranking_for
from codearena_dmoj.board.filters import RankingFilters
from codearena_dmoj.wire.replies import Page
from scoring.ranks import RatedStanding

router = Router(tags=["ranking"])


@router.get("ranking", response=replying(Page[RatedStanding]))
def get_ranking(
    request: HttpRequest, filters: Query[RankingFilters], paging: Query[OptionalPaging]
) -> dict[str, object]:
    """By default, the whole board. A token matters only for a contest that the public may not see."""
    count_request(f"address {request.META.get('REMOTE_ADDR')}")
    return paging.page(ranking_for(optional_caller(request) if filters.contest else None, filters))
