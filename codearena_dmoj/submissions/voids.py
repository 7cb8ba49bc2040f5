"""Taking work off the board, on the record."""

from django.db import transaction
from django.utils import timezone

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.errors import NotFound, Refused
from codearena_dmoj.models import Account, StoredProblem
from codearena_dmoj.problems.lookup import in_dataset

MAX_REASON_LENGTH = 170


def void(account: Account, reason: str, run_id: int | None = None, dataset: str | None = None) -> int:
    """One run, or else all that the account has sent. Gives the number of submissions, which are kept.

    Their keys are freed, so the same run or file can be sent again, and then counts.
    """
    reason = reason.strip()
    if not reason or len(reason) > MAX_REASON_LENGTH or not reason.isprintable():
        raise Refused(f"The reason must be 1 to {MAX_REASON_LENGTH} printable characters.")
    note = f"Voided on {timezone.now():%Y-%m-%d}: {reason}"
    runs = account.runs.all()
    submissions = account.submissions.filter(not_counted="", problem__in=in_dataset(dataset))
    if run_id:
        if not (runs := runs.filter(pk=run_id)):
            known = ", ".join(str(run.pk) for run in account.runs.all()) or "none"
            raise NotFound(f'"{account.name}" has no run {run_id}. Its runs are: {known}.')
        submissions = submissions.filter(transcript__run=run_id)
    with transaction.atomic():
        mark_changed(StoredProblem.objects.filter(id__in=submissions.values("problem")))
        if not dataset:
            runs.filter(voided="").update(voided=note, key=None)
        count = submissions.update(not_counted=note, sample_key=None)
    refresh(StoredProblem.objects.filter(id__in=account.submissions.values("problem")))
    return count
