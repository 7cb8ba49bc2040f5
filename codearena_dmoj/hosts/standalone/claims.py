"""Keeping two judges from the same submission. A claim ends with its holder, however that dies."""

import fcntl
from collections.abc import Collection, Iterable
from itertools import islice
from typing import IO, Protocol

from django.db.models import QuerySet

from codearena_dmoj.hosts.standalone.fleet import online_workers
from codearena_dmoj.models import Claim, Submission, Worker


class Claims(Protocol):
    def take(self, submission_ids: Iterable[int], most: int) -> list[int]:
        """The first of them that nobody else holds."""

    def release(self, submission_ids: Collection[int]) -> None: ...


class HomeClaims:
    """For the processes of one home. Each locks the submission's byte of a file.

    The kernel ends a dead process's locks, so its work is taken up at once.
    """

    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def take(self, submission_ids: Iterable[int], most: int) -> list[int]:
        return list(islice(filter(self._lock, submission_ids), most))

    def release(self, submission_ids: Collection[int]) -> None:
        for submission_id in submission_ids:
            fcntl.lockf(self._file, fcntl.LOCK_UN, 1, submission_id)

    def _lock(self, submission_id: int) -> bool:
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, submission_id)
        except (BlockingIOError, PermissionError):
            return False
        return True


class WorkerClaims:
    """For machines that share only the database. A claim holds while its worker is online."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def take(self, submission_ids: Iterable[int], most: int) -> list[int]:
        if not (wanted := list(islice(submission_ids, most))):
            return []
        Claim.objects.bulk_create([Claim(pk=pk) for pk in wanted], ignore_conflicts=True)
        claims = Claim.objects.filter(pk__in=wanted)
        claims.exclude(worker__in=online_workers()).update(worker=self._worker)
        return list(claims.filter(worker=self._worker).values_list("pk", flat=True))

    def release(self, submission_ids: Collection[int]) -> None:
        claims = Claim.objects.filter(pk__in=submission_ids, worker=self._worker)
        claims.filter(tries=0).delete()
        claims.update(worker=None)


def unclaimed(submissions: QuerySet[Submission], but_by: Worker | None = None) -> QuerySet[Submission]:
    holders = online_workers().exclude(pk=but_by.pk) if but_by else online_workers()
    return submissions.exclude(id__in=Claim.objects.filter(worker__in=holders).values("pk"))
