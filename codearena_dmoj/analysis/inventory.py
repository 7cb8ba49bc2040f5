"""What the arena holds, as rows for its operator, from whom nothing is hidden."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Q, QuerySet

from codearena_dmoj.models import Account, Run, StoredProblem, Submission

Row = dict[str, Any]


def dataset_rows(problems: QuerySet[StoredProblem]) -> list[Row]:
    sent = Submission.objects.filter(problem__in=problems).values_list("problem__dataset")
    counts = {name: rest for name, *rest in sent.annotate(Count("account", distinct=True), Count("pk"))}
    groups = problems.values_list("dataset").order_by("dataset")
    return [
        {"name": name, "problems": size, "held_out": held_out}
        | dict(zip(("accounts", "submissions"), counts.get(name, (0, 0)), strict=True))
        for name, size, held_out in groups.annotate(n=Count("pk"), held=Count("pk", ~Q(held_out="")))
    ]


def account_rows(accounts: QuerySet[Account]) -> list[Row]:
    runs = dict(Run.objects.values_list("account").annotate(Count("pk")))
    sent = dict(Submission.objects.values_list("account").annotate(Count("pk")))
    return [
        {
            "name": each.name,
            "kind": "person" if each.is_human else "model",
            "ranked": each.is_ranked,
            "runs": runs.get(each.pk, 0),
            "submissions": sent.get(each.pk, 0),
        }
        for each in accounts.order_by("name")
    ]


def run_rows(runs: QuerySet[Run]) -> list[Row]:
    parts = defaultdict(list)
    groups = Submission.objects.filter(run__in=runs).values_list("run", "problem__dataset", "language")
    for run, *part in groups.annotate(n=Count("pk"), c=Count("pk", Q(is_solved=True))):
        parts[run].append(part)
    return [
        {
            "run": run.pk,
            "name": str(run),
            "created": run.created_at.date(),
            "datasets": sorted({part[0] for part in parts[run.pk]}),
            "languages": sorted({part[1] for part in parts[run.pk]}),
            "samples": sum(part[2] for part in parts[run.pk]),
            "accepted": sum(part[3] for part in parts[run.pk]),
            "voided": run.voided,
        }
        for run in runs.select_related("account").order_by("id")
    ]


def problem_rows(problems: QuerySet[StoredProblem]) -> Iterator[Row]:
    for each in problems.defer("statement").order_by("id").iterator():
        yield {
            "id": each.code,
            "dataset": each.dataset,
            "task_id": each.task_id,
            "title": each.title,
            "kind": each.kind,
            "cases": each.case_count,
            "held_out": each.held_out,
        }


def submission_rows(submissions: QuerySet[Submission]) -> Iterator[Row]:
    fields = {
        **{"id": "id", "account": "account__name", "run": "run"},
        **{"dataset": "problem__dataset", "task_id": "problem__task_id"},
        **{name: name for name in ("language", "verdict", "failure", "not_counted")},
    }
    for row in submissions.order_by("id").values_list(*fields.values()).iterator():
        yield dict(zip(fields, row, strict=True))
