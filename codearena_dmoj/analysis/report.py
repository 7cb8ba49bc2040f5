"""All the analyses of one scope."""

from collections import defaultdict
from dataclasses import dataclass

from codearena_dmoj.analysis.failure_counts import (
    FailureCount,
    RecurringMessage,
    failure_counts,
    recurring_messages,
)
from codearena_dmoj.analysis.lint_findings import LintSummary, lint_summaries
from codearena_dmoj.analysis.pass_at_k import SampleCount, pass_rates_of, sample_counts
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.analysis.slices import DIMENSIONS, Dimension, Slice, Slicer
from codearena_dmoj.models import Account
from scoring.pass_at_k import PassAtK


@dataclass(frozen=True)
class ModelSampling:
    model: str
    problems: int  # that it tried
    coverage: float  # their share of all in the scope
    pass_at_k: list[PassAtK]  # only for a k that some problem has enough samples for; none for a person


@dataclass(frozen=True)
class HarnessFigure:
    """Over all problems, held-out ones too, as the data set's own harness counts."""

    model: str
    problems: int
    held_out: int  # of those problems
    attempts: int
    solved: int
    pass_rate: float
    pass_at_k: list[PassAtK]


def harness_figures(sound: list[SampleCount], held_out: list[SampleCount]) -> list[HarnessFigure]:
    own = defaultdict(list)
    for each in (*sound, *held_out):
        own[each.account].append(each)
    rates, unsound = pass_rates_of([*sound, *held_out]), {each.problem for each in held_out}
    figures = []
    for pk, name in Account.objects.order_by("name").values_list("id", "name"):
        if problems := {each.problem for each in own[pk]}:
            made, passed = sum(each.made for each in own[pk]), sum(each.passed for each in own[pk])
            counts = len(problems), len(problems & unsound), made, passed
            figures.append(HarnessFigure(name, *counts, passed / made, rates.get(name, [])))
    return figures


def samplings(slicer: Slicer, by_model: list[Slice]) -> list[ModelSampling]:
    rates, offered = pass_rates_of(slicer.counts), slicer.problem_count
    tried = sorted((each.values[0], each.problems) for each in by_model)
    return [ModelSampling(name, count, count / offered, rates.get(name, [])) for name, count in tried]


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
