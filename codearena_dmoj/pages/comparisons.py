"""Two accounts or runs, side by side."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from pydantic import Field

from codearena_dmoj.analysis.comparison import Difference, compared, results_of, side_named
from codearena_dmoj.analysis.failure_counts import FailureCount, failure_counts
from codearena_dmoj.analysis.pass_at_k import sample_counts
from codearena_dmoj.analysis.records import records_of
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.analysis.slices import Dimension, Slicer, in_order
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ledgers import ATTEMPTS
from codearena_dmoj.board.ranking import bounded_ranking
from codearena_dmoj.errors import Refused
from codearena_dmoj.models import Account, Run, StoredProblem
from codearena_dmoj.pages.filter_menus import filter_form
from codearena_dmoj.pages.forms import menu
from codearena_dmoj.pages.standings import scale_of
from codearena_dmoj.pages.views import page_of, page_view, query_of, render_page
from codearena_dmoj.wire.inputs import Text
from scoring.ranks import BoundedStanding

COMPARED: tuple[Dimension, ...] = ("dataset", "language", "difficulty")
FLIPS_A_PAGE = 100  # of each side
MAX_LABEL_LENGTH = Account.MAX_NAME_LENGTH + 1 + Run.MAX_NAME_LENGTH


class PairQuery(Filters):
    first: Text | None = Field(None, max_length=MAX_LABEL_LENGTH)
    second: Text | None = Field(None, max_length=MAX_LABEL_LENGTH)


@dataclass(frozen=True)
class Flip:
    """A problem that one side solved, and the other did not."""

    problem: StoredProblem
    solution: int | None
    failure: int | None
    rate: float  # of the solver's samples


@dataclass(frozen=True)
class Contender:
    label: str
    scope: Scope
    standing: BoundedStanding | None  # a run has none
    slicer: Slicer
    failures: list[FailureCount]
    flips: list[Flip]

    @property
    def model(self) -> str:
        """As a `Report` has it, for `parts/failures.html`."""
        return str(self.scope.account)


@page_view()
def comparison_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, PairQuery)
    filters = query.filters()
    board = {row.account: row for row in bounded_ranking(filters)}
    runs = Run.objects.filter(Exists(Scope(filters=filters).attempts().filter(run=OuterRef("pk"))))
    labels = sorted(map(str, runs.select_related("account").defer("settings")), key=str.casefold)
    choices = {name: name for name in sorted(board, key=str.casefold)} | {
        each: f"Run {each}" for each in labels
    }
    named = {"first": query.first, "second": query.second}
    sides = {key: replace(side_named(name, filters), viewer=viewer) for key, name in named.items() if name}
    labelled = {key: scope.label for key, scope in sides.items()}
    menus = (menu(key, key.capitalize(), choices, labelled.get(key), "Choose") for key in named)
    context = filter_form(query, *menus)
    if len(scopes := list(sides.values())) == 2:
        try:
            context |= _compared(request, scopes, board)
        except Refused as refusal:  # the form stays, to mend it with
            context["hindrance"] = str(refusal)
    elif len(board) < 2 and len(labels) < 2:
        context["hindrance"] = "There are not two accounts or runs with results here yet."
    return render_page(request, "comparison", "Compare", context)


def _compared(
    request: HttpRequest, scopes: list[Scope], board: Mapping[str, BoundedStanding]
) -> dict[str, Any]:
    if scopes[0] == scopes[1]:
        raise Refused("Choose two different accounts or runs.")
    labels, results = [scope.label for scope in scopes], list(map(results_of, scopes))
    if absent := [label for label, own in zip(labels, results, strict=True) if not own]:
        raise Refused(f"{absent[0]} has no attempt that fits these filters.")
    paired = compared(labels[0], results[0], labels[1], results[1])
    won = [[each for each in paired.differences if bool(each.first_rate) == own] for own in (True, False)]
    page = page_of(request, list(zip_longest(*won)), FLIPS_A_PAGE)
    sides = [
        _contender(scope, None if scope.run else board.get(scope.label), flips)
        for scope, flips in zip(scopes, _flips([each for pair in page for each in pair if each]), strict=True)
    ]
    standings = [side.standing for side in sides if side.standing]
    return {
        "paired": paired,
        "neither_solved": paired.problems - paired.both_solved - paired.only_first - paired.only_second,
        "sides": sides,
        "page": page,
        "has_standings": len(standings) == len(sides),
        "scale": scale_of(standings),
        "tables": [(dimension, list(_abreast(sides, dimension))) for dimension in COMPARED],
    }


def _contender(scope: Scope, standing: BoundedStanding | None, flips: list[Flip]) -> Contender:
    attempts = records_of(scope, ATTEMPTS).at(scope.problems())
    slicer = Slicer(scope, sample_counts(attempts))
    return Contender(scope.label, scope, standing, slicer, failure_counts(attempts), flips)


def _flips(differences: list[Difference]) -> tuple[list[Flip], list[Flip]]:
    codes = [each.problem for each in differences]
    problems = StoredProblem.objects.only("code", "task_id", "title").in_bulk(codes, field_name="code")
    firsts, seconds = [], []
    for each in differences:
        problem = problems[each.problem]
        if each.first_rate:
            firsts.append(Flip(problem, each.first_submission, each.second_submission, each.first_rate))
        else:
            seconds.append(Flip(problem, each.second_submission, each.first_submission, each.second_rate))
    return firsts, seconds


def _abreast(sides: list[Contender], dimension: Dimension) -> Iterator[tuple[str, list[Any]]]:
    slices = [{each.values[0]: each for each in side.slicer.table(dimension)} for side in sides]
    for value in in_order(dimension, {value for own in slices for value in own}):
        yield value, [own.get(value) for own in slices]
