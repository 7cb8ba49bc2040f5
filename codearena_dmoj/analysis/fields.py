"""The judged field and the published one, in the form in which the statistics take either."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from codearena_dmoj.analysis.placing import Placed, placed_among
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.published import published_problems
from codearena_dmoj.board.ranking import Board, ranked_problems
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import Refused
from codearena_dmoj.models import StoredProblem
from scoring.cells import Cells
from scoring.points import challenge_score
from scoring.problem_groups import Provenance

FACTS = ("origin", "code", "dataset", "task_id", "date", "url", "points", "source_hash")
SITE = re.compile(r"\w+://(?:www\.)?([\w.-]{1,60})")
BASE_POINTS = StoredProblem().points


class Column(NamedTuple):
    """What is known of a problem."""

    task_id: str
    provenance: Provenance
    points: float = BASE_POINTS
    problem: str | None = None  # its id in the arena, which a published problem lacks
    origin: str = ""


@dataclass(frozen=True)
class FieldResults:
    cells: Cells
    columns: list[Column]
    placed: list[Placed] = field(default_factory=list)


def judged_field(board: Board, filters: Filters) -> FieldResults:
    # Of a problem's copies, the first stands for all.
    problems = ranked_problems(filters).order_by("-id").values_list(*FACTS, named=True)
    first = {problem.origin: problem for problem in problems}
    is_shown = np.array(
        [origin in first for origin in board.origins], bool
    )  # a site may just have hidden one
    columns = [_column(first[origin]) for origin in board.origins if origin in first]
    return FieldResults(board.cells.on(is_shown), columns)


def _column(problem: Any) -> Column:
    """From its `FACTS`."""
    site = SITE.match(problem.url.lower())
    provenance = Provenance(problem.dataset, problem.date, site[1] if site else "")
    return Column(problem.task_id, provenance, problem.points, problem.code, problem.origin)


def published_field(filters: Filters, models: Sequence[str] = ()) -> FieldResults:
    """`models` names the accounts or runs, judged here, that are placed in it."""
    if filters.language and not models:
        raise Refused(
            "Published results have no language. It only narrows a model that is placed among them."
        )
    problems = published_problems(filters)
    rates = [dict(problem.pass_rates) for problem in problems]
    placed = {each.name: each for each in (placed_among(problems, name, filters.language) for name in models)}
    for each in placed.values():
        for column, tried in each.results.items():
            rates[column][each.name] = tried.rate
    columns = [Column(each.task_id, Provenance(each.dataset, each.date, each.source)) for each in problems]
    return FieldResults(_cells(rates), columns, list(placed.values()))


def _cells(rates: list[dict[str, float]]) -> Cells:
    """A pass rate earns that share of the Challenge Score. With no times, there is no Efficiency Score."""
    accounts = sorted({model for own in rates for model in own})
    row_of, rules = {account: row for row, account in enumerate(accounts)}, arena_settings().rules
    rows = np.array([row_of[model] for own in rates for model in sorted(own)], int)
    columns = np.repeat(np.arange(len(rates)), np.array([len(own) for own in rates], int))
    solved = np.array([own[model] for own in rates for model in sorted(own)], float)
    worth = np.array([challenge_score(BASE_POINTS, sum(own.values()), len(own), rules) for own in rates])
    return Cells(accounts, len(rates), rows, columns, solved, solved * worth[columns], np.zeros(len(rows)))
