"""All the analyses of one scope. Callers let the host catch up first."""

from dataclasses import dataclass

from codearena_dmoj.analysis.failing import FailureCount, RecurringMessage, failure_counts, recurring_messages
from codearena_dmoj.analysis.findings import LintSummary, lint_summaries
from codearena_dmoj.analysis.sampling import HarnessFigure, ModelSampling, harness_figures, samplings
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.analysis.slices import DIMENSIONS, Dimension, Slice, Slicer
from codearena_dmoj.trust.sampling import sample_counts


@dataclass(frozen=True)
class Report:
    """All but `all_problems` is over the sound problems: those that are not held out."""

    model: str | None
    overall: Slice | None  # None if nothing is judged yet
    models: list[ModelSampling]
    all_problems: list[HarnessFigure]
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
        all_problems=harness_figures(slicer.counts, list(sample_counts(scope.held_out_attempts()))),
        slices=tables,
        crossed_by=crossed_by,
        crossed=slicer.table(*crossed_by),
        failures=failure_counts(scope),
        messages=recurring_messages(scope),
        lint=lint_summaries(scope),
    )
