"""The ranking of the published field, and comparisons within it."""

import unicodedata
from collections.abc import Sequence

from codearena_dmoj.analysis.comparison import Comparison, Side, Tried, compared
from codearena_dmoj.analysis.fields import published_field
from codearena_dmoj.analysis.placing import placed_among
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.published import published_problems
from codearena_dmoj.board.ranking import Board, rated
from codearena_dmoj.errors import NotFound, Refused
from codearena_dmoj.models import PublishedProblem
from scoring.ranks import DIGITS, PublishedStanding
from scoring.rating import Rating, places


def published_ranking(filters: Filters, models: Sequence[str] = ()) -> list[PublishedStanding]:
    """By rating. `models` names the accounts or runs, judged here, that are placed in it."""
    field = published_field(filters, models)
    board = Board(field.cells, [column.task_id for column in field.columns], len(field.columns))
    rows = sorted(rated(board, "published"), key=lambda row: (-row.rating, row.account))
    judged_on = {each.name: each.datasets for each in field.placed}
    found = places([Rating(row.rating, row.rating_low, row.rating_high) for row in rows])
    return [
        PublishedStanding(
            **vars(row) | place._asdict(),
            pass_rate=round(row.solved / row.attempted, DIGITS),
            judged_on=", ".join(judged_on.get(row.account, [])),
        )
        for row, place in zip(rows, found, strict=True)
    ]


def published_comparison(first: str, second: str, filters: Filters) -> Comparison:
    """A name is a published model's, or else that of an account or a run that was judged here."""
    problems = published_problems(filters)
    one, other = (_side(problems, name, filters) for name in (first, second))
    if one[0] == other[0]:
        raise Refused("Name two different models. Name a run judged here by its number, or as MODEL@NAME.")
    return compared(*one, *other)


def _side(problems: list[PublishedProblem], name: str, filters: Filters) -> tuple[str, Side]:
    models = {model.casefold(): model for problem in problems for model in problem.pass_rates}
    if model := models.get(unicodedata.normalize("NFC", name).strip().casefold()):
        own = ((place, each) for place, each in enumerate(problems) if model in each.pass_rates)
        return model, {str(place): Tried(each.task_id, each.pass_rates[model]) for place, each in own}
    try:
        placed = placed_among(problems, name, filters.language)
    except NotFound:
        raise NotFound(f'There is no published model, account or run named "{name[:200]}".') from None
    return placed.name, {str(place): tried for place, tried in sorted(placed.results.items())}
