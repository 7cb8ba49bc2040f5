"""Taking work off the board, on the record."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.common.batches import batches
from codearena_dmoj.errors import Refused
from codearena_dmoj.models import Account, Run, StoredProblem, Submission
from codearena_dmoj.problems.lookup import in_dataset

MAX_REASON_LENGTH = 170


def void(account: Account, reason: str, run: Run | None = None, dataset: str | None = None) -> int:
    """One run, or else all that the account has sent. Gives the number of submissions, which are kept.

    Their keys are freed, so the same run or file can be sent again, and then counts.
    """
    reason = reason.strip()
    if not reason or len(reason) > MAX_REASON_LENGTH or not reason.isprintable():
        raise Refused(f"The reason must be 1 to {MAX_REASON_LENGTH} printable characters.")
    with transaction.atomic():
        count = _void((run or account).submissions.filter(problem__in=in_dataset(dataset)), reason)
    refresh(StoredProblem.objects.filter(id__in=account.submissions.values("problem")))
    return count


@transaction.atomic
def replace_others(run: Run, problems: Iterable[str]) -> int:
    """Voids the account's other samples, on those of these problems for which the run has one."""
    others = run.account.submissions.exclude(run=run)
    reason = f"Replaced by run {run.pk}."
    own = run.submissions.filter(not_counted="")
    # As a list, since MariaDB cannot change a table that the same statement reads.
    answered = (
        list(own.filter(problem__code__in=codes).values_list("problem", flat=True).distinct())
        for codes in batches(problems)
    )
    return sum(_void(others.filter(problem__in=ids), reason) for ids in answered)


def _void(submissions: QuerySet[Submission], reason: str) -> int:
    """A run that has nothing left is void too."""
    note = f"Voided on {timezone.now():%Y-%m-%d}: {reason}"
    counting = submissions.filter(not_counted="")
    touched = set(counting.exclude(run=None).values_list("run", flat=True).distinct())
    mark_changed(StoredProblem.objects.filter(id__in=counting.values("problem")))
    count = counting.update(not_counted=note, sample_key=None)
    left = Submission.objects.filter(run__in=touched, not_counted="").values_list("run", flat=True)
    Run.objects.filter(pk__in=touched - set(left.distinct())).update(voided=note, key=None)
    return count
