"""Which problems tell strong accounts from weak ones, and which look broken."""

from dataclasses import dataclass

import numpy as np

from codearena_dmoj.analysis.fields import FieldResults, judged_field, published_field
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import read_board, remembered
from scoring.item_response import fit
from scoring.problem_groups import strata_of

MAX_ACCOUNTS = 500  # the busiest; more would add little but time
MIN_ATTEMPTERS = 3
LIKELY_REVERSED = 0.5
DIGITS = 3


@dataclass(frozen=True)
class Separation:
    dataset: str
    task_id: str
    problem: str | None  # its id in the arena, which a published problem lacks
    attempted: int
    pass_rate: float
    weak_pass_rate: float  # of the half of those accounts with the lower ratings
    strong_pass_rate: float
    separation: float  # a strong account's chance less a weak one's, as the fit estimates them
    looks_broken: bool  # the weak pass it more than the strong


def separations(filters: Filters, is_published: bool = False) -> list[Separation]:
    """Of the problems that three accounts attempted. The one that separates best is first."""
    field = published_field(filters) if is_published else judged_field(read_board(filters), filters)
    return remembered(("separations", field.columns, field.cells.digest()), lambda: _work_out(field))


def _work_out(field: FieldResults) -> list[Separation]:
    cells = field.cells
    if not len(cells.rows):
        return []
    busiest = np.sort(np.argsort(-np.bincount(cells.rows), kind="stable")[:MAX_ACCOUNTS])
    sheet = cells.sheet([cells.accounts[row] for row in busiest])
    fitted = fit(sheet.tried, sheet.solved, strata_of([column.provenance for column in field.columns]))
    weakest_first = np.argsort(fitted.abilities.values, kind="stable")
    found = []
    for place, (separation, reversal) in enumerate(
        zip(fitted.separations(), fitted.reversals(), strict=True)
    ):
        rates = fitted.rates[weakest_first[sheet.tried[weakest_first, place]], place]
        if len(rates) >= MIN_ATTEMPTERS:
            column, half = field.columns[place], len(rates) // 2
            figures = rates.mean(), rates[:half].mean(), rates[-half:].mean(), separation
            rate, weak, strong, gap = np.round(figures, DIGITS).tolist()
            names = column.provenance.dataset, column.task_id, column.problem
            is_broken = bool(reversal > LIKELY_REVERSED and weak > strong)
            found.append(Separation(*names, len(rates), rate, weak, strong, gap, is_broken))
    return sorted(found, key=lambda each: -each.separation)
