"""The kinds of thing that `list`, `show`, `rename` and `remove` work on, and finding one by its name."""

import re

import click
from django.db.models import QuerySet

from codearena_dmoj.errors import NotFound
from codearena_dmoj.models import Run, StoredProblem, Submission
from codearena_dmoj.problems.lookup import in_dataset, problem_named
from codearena_dmoj.submissions.run_names import run_named

SYNONYMS = {"account": "model", "data-set": "dataset"}


class Kind(click.Choice[str]):
    """In the singular or the plural."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        singular = value.lower().removesuffix("s")
        return super().convert(SYNONYMS.get(singular, singular), param, ctx)


where_option = click.option("--dataset", help="Where to look for a problem's task id.")


def dataset_of(name: str) -> QuerySet[StoredProblem]:
    if not name.strip():  # which would stand for all of them
        raise NotFound("Name a data set.")
    return in_dataset(name)


def run_of(name: str) -> Run:
    return run_named(name, Run.objects.all())


def problem_of(name: str, dataset: str | None) -> StoredProblem:
    return problem_named(name, in_dataset(dataset))


def submission_of(number: str) -> Submission:
    found = Submission.objects.filter(pk=number).first() if re.fullmatch("[0-9]{1,18}", number) else None
    if not found:
        raise NotFound(f"There is no submission {number[:40]}.")
    return found
