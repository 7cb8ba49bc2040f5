from django.http import HttpRequest
from ninja import Query, Router

from codearena_dmoj.accounts.authentication import count_request
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.requests import OptionalPaging
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import bounded_ranking
from codearena_dmoj.wire.replies import Page
from scoring.ranks import RatedStanding

router = Router(tags=["ranking"])


@router.get("ranking", response=replying(Page[RatedStanding]))
def get_ranking(
    request: HttpRequest, filters: Query[Filters], paging: Query[OptionalPaging]
) -> dict[str, object]:
    """By default, the whole board."""
    count_request(f"address {request.META.get('REMOTE_ADDR')}")
    return paging.page(bounded_ranking(filters))
