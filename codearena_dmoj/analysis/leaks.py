"""Suspected leaks on the overall board, and in the published field."""

import datetime
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from django.core.cache import cache
from django.db.models import Count, Max, QuerySet, Sum

from codearena_dmoj.accounts.access import unsealed_problems
from codearena_dmoj.analysis.fields import FACTS, Column, FieldResults, judged_field, published_field
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import cache_key, ranked_problems, read_board, remembered
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.models import Account, Score, StoredProblem
from codearena_dmoj.problems.lookup import bundle_of
from scoring.copies import Trial, trials
from scoring.leaks import Field, Flag, Month, adjusted, find_leaks
from scoring.problem_groups import Kind
from scoring.ranks import Standing, Total, rank
from scoring.sheet import Sheet

SLOW_SECONDS = 0.5
RESTS = 20  # times as long as it took, so that readers cost a bounded share of the machine
GROUP_WORDS = {
    "dataset": 'of the data set "{}"',
    "source": "from {}",
    "period": "dated {}",
    "cutoff": "dated up to its training cut-off, {}",
}
MAX_REFERENCES = 25  # of one problem and language; APPS has hundreds
REMEMBERED_PROBLEMS = 4096


@dataclass(frozen=True)
class Evidence:
    kind: Kind
    group: str  # the data set, the source, the dates or the cut-off
    summary: str
    attempted: int
    solved: int | float
    expected: float  # how many it would solve, going by its other results
    p_value: float  # corrected for all tests on all models
    source: str | None  # the data set or the source, if the dates are only of its problems
    since: datetime.date | None  # the first of the dates
    cutoff: datetime.date | None  # the last of them
    months: list[Month]  # for a chart


@dataclass(frozen=True)
class Suspicion:
    account: str
    problems: list[str]  # the task ids of the suspect problems that it solved
    problem_ids: list[str]  # the same problems, by their ids in the arena; empty for published ones
    evidence: list[Evidence]


@dataclass(frozen=True)
class AdjustedStanding:
    rank: int
    account: str
    points: float
    paper_rank: int
    paper_points: float
    is_suspected: bool


@dataclass(frozen=True)
class LeakReport:
    suspicions: list[Suspicion]  # the strongest first
    adjusted: list[AdjustedStanding]


def leak_report(may_lag: bool = True) -> LeakReport:
    """With `may_lag`, a slow search stands for a while, unless more than the scores has changed."""
    board = read_board(Filters())
    inputs = (
        board.cells.accounts,
        list(Account.objects.filter(is_human=False).order_by("id").values_list("name", "training_cutoff")),
        list(ranked_problems(Filters()).order_by("id").values_list(*FACTS)),
        list(unsealed_problems().order_by("id").values_list("id", flat=True)),
    )
    recent = cache_key(("recent leaks", inputs))
    if may_lag and (found := cache.get(recent)):
        return found
    began = time.thread_time()
    found = remembered(
        ("leaks", inputs, list(board.cells.totals())), lambda: _work_out(judged_field(board, Filters()))
    )
    if (seconds := time.thread_time() - began) > SLOW_SECONDS:
        cache.set(recent, found, int(seconds * RESTS))
    return found


def published_suspicions(filters: Filters, models: Sequence[str] = ()) -> list[Suspicion]:
    """The strongest first. `models` names the accounts or runs, judged here, that are placed in the field."""
    field = published_field(filters, models)

    def work_out() -> list[Suspicion]:
        sheet = field.cells.sheet()
        flags = find_leaks(Field(sheet, [column.provenance for column in field.columns]))
        return _suspicions(sheet, field.columns, flags)

    return remembered(("published leaks", field.columns, field.cells.digest()), work_out)


def _work_out(field: FieldResults) -> LeakReport:
    sheet = field.cells.sheet()
    flags = find_leaks(_field_of_models(sheet, field.columns))
    suspects = {flag.account for flag in flags}
    paper = {row.account: row for row in _board(sheet)}
    mended = adjusted(sheet, flags, [column.points for column in field.columns], arena_settings().rules)
    return LeakReport(
        _suspicions(sheet, field.columns, flags),
        [_beside(row, paper[row.account], row.account in suspects) for row in _board(mended)],
    )


def _beside(row: Standing, paper: Standing, is_suspected: bool) -> AdjustedStanding:
    return AdjustedStanding(row.rank, row.account, row.points, paper.rank, paper.points, is_suspected)


def _field_of_models(sheet: Sheet, problems: list[Column]) -> Field:
    """People choose their problems and try again, so their results say little about difficulty."""
    models = [each for each in Account.objects.filter(is_human=False) if each.name in sheet.accounts]
    columns = {problem.origin: column for column, problem in enumerate(problems)}
    trials = copy_trials()
    return Field(
        sheet.part(np.isin(sheet.accounts, [each.name for each in models]), np.ones(len(problems), bool)),
        [problem.provenance for problem in problems],
        {each.name: each.training_cutoff for each in models if each.training_cutoff},
        {
            each.name: [(columns[origin], trial) for origin, trial in trials[each.pk] if origin in columns]
            for each in models
            if each.pk in trials
        },
    )


def _board(sheet: Sheet) -> list[Standing]:
    sums = (
        cells.sum(axis=1).tolist() for cells in (sheet.challenge, sheet.efficiency, sheet.solved, sheet.tried)
    )
    return rank(map(Total, sheet.accounts, *sums))


def _suspicions(sheet: Sheet, problems: list[Column], flags: list[Flag]) -> list[Suspicion]:
    by_account = defaultdict(list)
    for flag in flags:
        by_account[flag.account].append(flag)
    found = []
    for account, own in by_account.items():
        solved = sheet.solved[sheet.accounts.index(account)]
        suspect = [
            problems[column] for column in {each for flag in own for each in flag.problems if solved[each]}
        ]
        suspect.sort(key=lambda each: (each.provenance.dataset, len(each.task_id), each.task_id))
        task_ids, ids = [each.task_id for each in suspect], [each.problem for each in suspect if each.problem]
        found.append(Suspicion(account, task_ids, ids, list(map(_evidence, own))))
    return found


def _evidence(flag: Flag) -> Evidence:
    attempted, expected = len(flag.problems), round(float(flag.chances.sum()), 1)
    solved = int(flag.solved) if flag.solved % 1 == 0 else round(flag.solved, 1)
    if flag.kind == "copies":
        summary = f"It may have seen the references: {solved} of its solutions nearly copy one."
    else:
        which = (f"from {flag.scope_name} " if flag.scope_name else "") + GROUP_WORDS[flag.kind].format(
            flag.group
        )
        summary = (
            f"It may have seen the problems {which}: it solved "
            f"{solved} of {attempted}, where its other results predict about {expected:.0f}."
        )
    figures = attempted, solved, expected, flag.p_value
    return Evidence(
        flag.kind,
        flag.group,
        summary,
        *figures,
        flag.scope_name or None,
        flag.first_day,
        flag.last_day,
        [*flag.months],
    )


def copy_trials() -> dict[int, list[tuple[str, Trial]]]:
    """By account, each with its problem's origin. A flag would betray an embargoed reference."""
    by_problem = _solutions().values_list("problem").annotate(Count("pk"), Sum("pk"), Max("pk"))
    stamps = {problem: tuple(stamp) for problem, *stamp in by_problem}
    found: dict[int, list[tuple[str, Trial]]] = defaultdict(list)
    problems = unsealed_problems().order_by("id")
    for problem, version, origin in problems.values_list("id", "source_hash", "origin"):
        if problem in stamps:
            for account, own in _trials_of(problem, version, stamps[problem]).items():
                found[account] += [(origin, trial) for trial in own]
    return found


def _solutions() -> QuerySet[Score]:
    return Score.objects.filter(is_solved=True, account__is_human=False)


@lru_cache(REMEMBERED_PROBLEMS)
def _trials_of(problem: int, *stamps: object) -> dict[int, list[Trial]]:
    """`stamps` only key the cache. A new verdict then costs one problem's comparisons, not all."""
    bundle = bundle_of(StoredProblem.objects.get(pk=problem))
    if not bundle:
        return {}
    found: dict[int, list[Trial]] = {}
    for language in {reference.language for reference in bundle.references}:
        references = [each.source for each in bundle.references if each.language == language]
        own = _solutions().filter(problem=problem, submission__language=language)
        solutions = dict(own.values_list("account", "submission__source"))
        found |= trials(solutions, references[:MAX_REFERENCES], language, bundle.starter_code)
    return found
