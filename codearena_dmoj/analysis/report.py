"""All the analyses of one scope. Callers let the host catch up first."""

from dataclasses import dataclass

from codearena_dmoj.analysis.failing import FailureCount, RecurringMessage, failure_counts, recurring_messages
from codearena_dmoj.analysis.findings import LintSummary, lint_summaries
from codearena_dmoj.analysis.sampling import ModelSampling, samplings
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.analysis.slices import COLUMNS, Dimension, Slice, slice_tables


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
    tables = slice_tables(scope, [(), crossed_by, *((dimension,) for dimension in COLUMNS)])
    return Report(
        model=scope.account.name if scope.account else None,
        overall=next(iter(tables[()]), None),
        models=samplings(scope, tables[("model",)]),
        slices={dimension: tables[(dimension,)] for dimension in COLUMNS},
        crossed_by=crossed_by,
        crossed=tables[crossed_by],
        failures=failure_counts(scope),
        messages=recurring_messages(scope),
        lint=lint_summaries(scope),
    )
