"""Deleting for good. To take work off the board and keep it on the record, void it.

Each step is whole in itself, so a removal that is stopped can be run again.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.common.batches import batches
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import Conflict
from codearena_dmoj.models import Account, Draft, Role, Run, Skip, StoredProblem, Submission
from codearena_dmoj.problems.storage import editing_problems


def remove_submissions(submissions: QuerySet[Submission]) -> None:
    """An account's next attempt then counts. A run goes with its last submission."""
    if submissions.filter(account__is_site_member=True).exists():
        raise Conflict("A member's submissions are the site's own. Delete them in the site's admin.")
    _remove(submissions)
    refresh()


def remove_run(run: Run) -> None:
    remove_submissions(run.submissions.all())
    Run.objects.filter(pk=run.pk).delete()


def remove_account(account: Account) -> None:
    if account.is_site_member:
        raise Conflict(f'"{account.name}" is a user of this site. Unrank it with `account set --unranked`.')
    if account.has_role(Role.CURATOR):
        raise Conflict(f'"{account.name}" is a curator. Give it another role first, with `account set`.')
    _remove(account.submissions.all())
    account.user.delete()
    refresh()


@editing_problems()
def remove_problems(problems: QuerySet[StoredProblem]) -> None:
    """With their submissions. A problem that a site had by itself only leaves the arena."""
    host = current_host()
    if contested := problems.filter(is_enrolled=False, pk__in=host.community.problems_of_contests()).first():
        raise Conflict(f"{contested} is part of a contest on this site, whose results need it.")
    for pk in list(problems.values_list("id", flat=True)):
        problem = StoredProblem.objects.get(pk=pk)
        if not problem.is_enrolled:
            _remove(problem.submissions.all())
        with transaction.atomic():
            mark_changed(StoredProblem.objects.filter(pk=pk))
            StoredProblem.objects.filter(pk=pk).delete()
            if not problem.is_enrolled:
                host.withdraw(problem)
    refresh()


def remove_dataset(name: str) -> None:
    remove_problems(StoredProblem.objects.filter(dataset=name))
    Draft.objects.filter(dataset__iexact=name).delete()
    Skip.objects.filter(dataset__iexact=name).delete()


def _remove(submissions: QuerySet[Submission]) -> None:
    for ids in batches(list(submissions.values_list("id", flat=True))):
        batch = Submission.objects.filter(pk__in=ids)
        with transaction.atomic():
            runs = set(batch.values_list("run", flat=True))
            mark_changed(StoredProblem.objects.filter(id__in=batch.values("problem")))
            current_host().community.forget(batch)
            batch.only("pk").delete()
            Run.objects.filter(~Exists(Submission.objects.filter(run=OuterRef("pk"))), pk__in=runs).delete()
