"""All the analyses of one scope."""

from collections import Counter
from dataclasses import dataclass

from codearena_dmoj.analysis.failure_counts import (
    FailureCount,
    RecurringMessage,
    failure_counts,
    recurring_messages,
)
from codearena_dmoj.analysis.lint_findings import LintSummary, lint_summaries
from codearena_dmoj.analysis.pass_at_k import run_rates, sample_counts
from codearena_dmoj.analysis.records import records_of
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.analysis.slices import DIMENSIONS, Dimension, Slice, Slicer
from codearena_dmoj.board.ledgers import ATTEMPTS, FINDINGS
from codearena_dmoj.wire.figures import RunRates


@dataclass(frozen=True)
class ModelRates(RunRates):
    model: str  # the account
    coverage: float  # the share of the data set's sound problems that the run tried


@dataclass(frozen=True)
class Report:
    """Over the sound problems. Slices take each problem's first run, and the failures count all runs."""

    model: str | None
    overall: Slice | None  # None if nothing is judged yet
    models: list[ModelRates]  # for each run, data set and language
    slices: dict[str, list[Slice]]  # by dimension
    crossed_by: tuple[Dimension, Dimension]
    crossed: list[Slice]
    failures: list[FailureCount]
    messages: list[RecurringMessage]
    lint: list[LintSummary]


def report(scope: Scope, crossed_by: tuple[Dimension, Dimension] = ("language", "difficulty")) -> Report:
    attempts = records_of(scope, ATTEMPTS)
    counts, sound = sample_counts(attempts), attempts.at(scope.problems())
    slicer = Slicer(scope, counts)
    offered = Counter(scope.problems().values_list("dataset", flat=True))
    tables: dict[str, list[Slice]] = {dimension: slicer.table(dimension) for dimension in DIMENSIONS}
    return Report(
        model=scope.account.name if scope.account else None,
        overall=next(iter(slicer.table()), None),
        models=[
            ModelRates(**vars(row), model=row.account, coverage=row.problems / (offered[row.dataset] or 1))
            for row in run_rates(counts)
        ],
        slices=tables,
        crossed_by=crossed_by,
        crossed=slicer.table(*crossed_by),
        failures=failure_counts(sound),
        messages=recurring_messages(sound, scope.viewer),
        lint=lint_summaries(sound, records_of(scope, FINDINGS).at(scope.problems())),
    )
