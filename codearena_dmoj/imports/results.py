"""Importing published results. All are read before any is stored."""

import dataclasses
import datetime
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from django.db import transaction

from codearena_dmoj.common.batches import batches
from codearena_dmoj.core.locks import lock_scores
from codearena_dmoj.errors import Refused
from codearena_dmoj.imports.importer import ImportReport
from codearena_dmoj.models import PublishedProblem
from codearena_dmoj.problems.lookup import dataset_named
from problem_importers.results import Result

RATE_DIGITS = 9  # so that a mean does not depend on the order of the rows


@dataclasses.dataclass
class _Rows:
    """All that the input says of one problem."""

    rates: dict[str, list[float]] = dataclasses.field(default_factory=lambda: defaultdict(list))
    date: datetime.date | None = None
    difficulty: str = ""
    source: str = ""

    def add(self, model: str, result: Result) -> None:
        self.rates[model].append(result.pass_rate)
        # LiveCodeBench's own rows disagree on a few dates.
        self.date = min(filter(None, (self.date, result.date)), default=None)
        self.difficulty, self.source = self.difficulty or result.difficulty, self.source or result.source


class _Spellings(dict[str, str]):
    """Names differ only in more than letter case, and the first spelling stays."""

    def of(self, name: str) -> str:
        return self.setdefault(name.casefold(), name)


def import_results(results: Iterable[Result], dataset: str | None = None) -> ImportReport:
    """It counts one model's result on one problem as one. Several rows for it give their mean."""
    found = _gathered(results)
    if not found:
        raise Refused("There are no results in this input.")
    if dataset is not None:
        if len(found) > 1:
            raise Refused(
                f"This input has several data sets, so --dataset cannot name it: {', '.join(found)}."
            )
        found = {dataset_named(dataset): found.popitem()[1]}
    report = ImportReport()
    with transaction.atomic():
        lock_scores()  # two imports at once would both add the same problem
        datasets, models = _Spellings(), _Spellings()
        for name, rates in (
            PublishedProblem.objects.order_by("id").values_list("dataset", "pass_rates").iterator()
        ):
            datasets.of(name)
            models.update({model.casefold(): model for model in rates})
        for name, problems in found.items():
            _store(datasets.of(name), problems, models, report)
    return report


def _gathered(results: Iterable[Result]) -> dict[str, dict[str, _Rows]]:
    """By data set and task id."""
    found: dict[str, dict[str, _Rows]] = defaultdict(lambda: defaultdict(_Rows))
    datasets, tasks, models = _Spellings(), _Spellings(), _Spellings()
    for result in results:
        found[datasets.of(result.dataset)][tasks.of(result.task_id)].add(models.of(result.model), result)
    return found


def _store(dataset: str, problems: dict[str, _Rows], models: _Spellings, report: ImportReport) -> None:
    stored = {each.task_id.casefold(): each for each in PublishedProblem.objects.filter(dataset=dataset)}
    changed = []
    for task_id, rows in problems.items():
        problem = stored.get(task_id.casefold()) or PublishedProblem(dataset=dataset, task_id=task_id)
        old_facts = problem.date, problem.difficulty, problem.source
        facts = (
            rows.date or problem.date,
            rows.difficulty or problem.difficulty,
            rows.source or problem.source,
        )
        rates = {models.of(model): round(fmean(own), RATE_DIGITS) for model, own in rows.rates.items()}
        new = len(rates.keys() - problem.pass_rates.keys())
        same = len(rates.items() & problem.pass_rates.items()) if facts == old_facts else 0
        report.imported += new
        report.unchanged += same
        report.updated += len(rates) - new - same
        if same < len(rates):
            problem.date, problem.difficulty, problem.source = facts
            problem.pass_rates |= rates
            changed.append(problem)
    for ids in batches(problem.pk for problem in changed if problem.pk):
        PublishedProblem.objects.filter(id__in=ids).delete()
    PublishedProblem.objects.bulk_create(changed, 100)
