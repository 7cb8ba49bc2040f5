"""Ids stay as they are, and so do all scores. A checkpoint keeps the names that it froze."""

import dataclasses

from django.db import transaction
from django.db.models import QuerySet

from codearena_dmoj.accounts import checked_name
from codearena_dmoj.core.host import current_host
from codearena_dmoj.core.locks import lock_accounts
from codearena_dmoj.errors import Conflict, Refused
from codearena_dmoj.models import Account, Draft, Run, Skip, StoredProblem
from codearena_dmoj.problems.lookup import bundle_of, checked_dataset_name
from codearena_dmoj.problems.storage import editing_problems
from codearena_dmoj.submissions.run_names import plain_name
from judge_executors.bundle import content_hash
from problem_importers.rows import MAX_TASK_ID_LENGTH


@editing_problems()
@transaction.atomic
def rename_dataset(problems: QuerySet[StoredProblem], name: str) -> None:
    old, name = problems[0].dataset, checked_dataset_name(name)
    for table in (StoredProblem, Draft):
        if table.objects.filter(dataset__iexact=name).exclude(dataset__iexact=old).exists():
            raise Conflict(f'There is already a data set named "{name}".')
    Skip.objects.filter(dataset__iexact=name).exclude(dataset__iexact=old).delete()
    for rows in (StoredProblem.objects, Draft.objects, Skip.objects):
        rows.filter(dataset__iexact=old).update(dataset=name)


@transaction.atomic
def rename_account(account: Account, name: str) -> None:
    name = checked_name(name)
    if account.is_site_member:
        raise Conflict(f'"{account.name}" is a user of this site, which decides their name.')
    if Account.objects.filter(name__iexact=name).exclude(pk=account.pk).exists():
        raise Conflict(f'There is already an account named "{name}".')
    Account.objects.filter(pk=account.pk).update(name=name)


@transaction.atomic
def rename_run(run: Run, name: str) -> None:
    name = name.strip().removeprefix(f"{run.account.name}@")
    if not name or name != plain_name(name):
        raise Refused(
            f"A run's name has letters, digits and . _ + = -, and is no number. "
            f'Try "{plain_name(name) or "first"}".'
        )
    lock_accounts([run.account])
    if run.account.runs.filter(name__iexact=name).exclude(pk=run.pk).exists():
        raise Conflict(f'"{run.account.name}" already has a run named "{name}".')
    Run.objects.filter(pk=run.pk).update(name=name)


@editing_problems()
def rename_problem(problem: StoredProblem, task_id: str) -> None:
    task_id = task_id.strip()
    if problem.is_enrolled:
        raise Conflict(f"{problem.code} is the site's own problem. Change its code in the site's admin.")
    if not 0 < len(task_id) <= MAX_TASK_ID_LENGTH or not task_id.isprintable():
        raise Refused(f"A task id must be 1 to {MAX_TASK_ID_LENGTH} printable characters.")
    if task_id.isdecimal():
        task_id = task_id.lstrip("0") or "0"  # as it is read from a sample
    others = StoredProblem.objects.filter(dataset=problem.dataset).exclude(pk=problem.pk)
    if others.filter(task_id__iexact=task_id).exists():
        raise Conflict(f'"{problem.dataset}" already has a problem with the id "{task_id}".')
    bundle, problem.task_id = bundle_of(problem), task_id
    if bundle:
        bundle = dataclasses.replace(bundle, task_id=task_id)
        source_hash = content_hash(bundle)  # large cases may be in the archive that goes next
        current_host().publish(problem, bundle)
        problem.source_hash = source_hash
    problem.save()
