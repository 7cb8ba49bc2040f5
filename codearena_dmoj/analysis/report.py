"""All the analyses of one scope. Callers let the host catch up first."""

from dataclasses import dataclass

from codearena_dmoj.analysis.failing import FailureCount, RecurringMessage, failure_counts, recurring_messages
from codearena_dmoj.analysis.findings import LintSummary, lint_summaries
from codearena_dmoj.analysis.sampling import ModelSampling, samplings
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.analysis.slices import DIMENSIONS, Dimension, Slice, Slicer


@dataclass(frozen=True)
class Report:
    model: str | None
    overall: Slice | None  # None if nothing is judged yet
    models: list[ModelSampling]
    slices: dict[str, list[Slice]]  # by dimension
    crossed_by: tuple[Dimension, Dimension]
    crossed: list[Slice]
    failures: list[FailureCount]
    messages: list[RecurringMessage]
    lint: list[LintSummary]


def report(scope: Scope, crossed_by: tuple[Dimension, Dimension] = ("language", "difficulty")) -> Report:
    slicer = Slicer(scope)
    tables: dict[str, list[Slice]] = {dimension: slicer.table(dimension) for dimension in DIMENSIONS}
    return Report(
        model=scope.account.name if scope.account else None,
        overall=next(iter(slicer.table()), None),
        models=samplings(slicer, tables["model"]),
        slices=tables,
        crossed_by=crossed_by,
        crossed=slicer.table(*crossed_by),
        failures=failure_counts(scope),
        messages=recurring_messages(scope),
        lint=lint_summaries(scope),
    )
