"""The published field as it is stored: one or more data sets of other people's results."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from codearena_dmoj.board.filters import Filters
from codearena_dmoj.common.storable import MAX_SOUGHT_LENGTH, storable_text
from codearena_dmoj.errors import NotFound, Refused
from codearena_dmoj.models import PublishedProblem


@dataclass(frozen=True)
class PublishedDataset:
    dataset: str
    models: int
    problems: int
    results: int


def published_datasets() -> list[PublishedDataset]:
    models: dict[str, set[str]] = defaultdict(set)
    results = defaultdict(list)
    for dataset, rates in PublishedProblem.objects.values_list("dataset", "pass_rates").iterator():
        models[dataset].update(rates)
        results[dataset].append(len(rates))
    return [
        PublishedDataset(name, len(models[name]), len(own), sum(own)) for name, own in sorted(results.items())
    ]


def published_models(dataset: str | None) -> set[str]:
    rows = (
        Filters(dataset=dataset).narrow(PublishedProblem.objects.all()).values_list("pass_rates", flat=True)
    )
    return {model for rates in rows.iterator() for model in rates}


def published_problems(filters: Filters) -> list[PublishedProblem]:
    """In an order that does not depend on that of importing."""
    if filters.tag:
        raise Refused("Published results have no tags.")
    problems = published_named(filters.dataset) if filters.dataset else PublishedProblem.objects.all()
    return sorted(filters.narrow(problems), key=lambda each: (each.dataset, len(each.task_id), each.task_id))


def published_named(name: str) -> QuerySet[PublishedProblem]:
    name = storable_text(name).strip()[:MAX_SOUGHT_LENGTH]
    if not (problems := PublishedProblem.objects.filter(dataset__iexact=name)).exists():
        known = ", ".join(each.dataset for each in published_datasets()) or "none yet"
        raise NotFound(f'No published results are named "{name[:200]}". Their data sets are: {known}.')
    return problems
