"""Checkpoints, comparisons, pass@k and suspected leaks."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from codearena_dmoj.accounts.authentication import count_request
from codearena_dmoj.analysis import checkpoints
from codearena_dmoj.analysis.checkpoints import CheckpointSummary, FrozenBoard, PastStanding
from codearena_dmoj.analysis.comparison import Comparison, comparison, ranked_account
from codearena_dmoj.analysis.leaks import AdjustedStanding, Suspicion, leak_report
from codearena_dmoj.analysis.pass_at_k import pass_rates
from codearena_dmoj.analysis.separation import Separation, separations
from codearena_dmoj.api.auth import Request, curator, reader
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.requests import OptionalPaging, ScopeQuery
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.wire.figures import RunRates
from codearena_dmoj.wire.inputs import Input, Label, Name
from codearena_dmoj.wire.replies import Page
from scoring.pass_at_k import USUAL_KS

router = Router(tags=["trust"])


class Pair(Filters):
    first: Label
    second: Label


class SamplingQuery(ScopeQuery):
    k: list[Annotated[int, Field(ge=1, lt=2**31)]] = Field(list(USUAL_KS), max_length=20)


class NewCheckpoint(Input):
    name: Label | None = Field(None, description="By default, the date and time.")


@router.get("comparison", auth=reader, response=replying(Comparison))
def compare_accounts(request: Request, query: Query[Pair]) -> Comparison:
    """Two accounts or runs, on the problems that both tried."""
    return comparison(query.first, query.second, query.filters())


@router.get("pass-at-k", auth=reader, response=replying(Page[RunRates]))
def list_pass_rates(
    request: Request, query: Query[SamplingQuery], paging: Query[OptionalPaging]
) -> dict[str, object]:
    """A row for each run, data set and language. A k is left out unless every problem has k samples."""
    return paging.page(pass_rates(query.scope(request.auth), query.k))


@router.get("leak", auth=reader, response=replying(Page[Suspicion]))
def list_leaks(request: Request, paging: Query[OptionalPaging]) -> dict[str, object]:
    """Suspicions, with their evidence. None is proof."""
    return paging.page(leak_report().suspicions)


@router.get("separation", auth=reader, response=replying(Page[Separation]))
def list_separations(
    request: Request, filters: Query[Filters], paging: Query[OptionalPaging]
) -> dict[str, object]:
    """How well each problem tells strong accounts from weak ones, and whether it looks broken."""
    return paging.page(separations(filters))


@router.get("ranking/adjusted", auth=reader, response=replying(Page[AdjustedStanding]))
def get_adjusted_ranking(request: Request, paging: Query[OptionalPaging]) -> dict[str, object]:
    """The board without what suspected leaks gave, beside the paper's."""
    return paging.page(leak_report().adjusted)


@router.get("checkpoint", response=replying(Page[CheckpointSummary]))
def list_checkpoints(request: HttpRequest, paging: Query[OptionalPaging]) -> dict[str, object]:
    _admit(request)
    return paging.page(checkpoints.checkpoints())


@router.post("checkpoint", auth=curator, response=replying(FrozenBoard))
def take_checkpoint(request: Request, body: NewCheckpoint) -> FrozenBoard:
    """Freezes the public board."""
    return checkpoints.take_checkpoint(body.name)


@router.get("checkpoint/{name}", response=replying(FrozenBoard))
def get_checkpoint(request: HttpRequest, name: str) -> FrozenBoard:
    _admit(request)
    return checkpoints.frozen_board(name)


@router.get("history", response=replying(Page[PastStanding]))
def get_history(
    request: HttpRequest, account: Query[Name], paging: Query[OptionalPaging]
) -> dict[str, object]:
    """An account's standing at each checkpoint."""
    _admit(request)
    return paging.page(checkpoints.history(ranked_account(account)))


def _admit(request: HttpRequest) -> None:
    count_request(f"address {request.META.get('REMOTE_ADDR')}")
