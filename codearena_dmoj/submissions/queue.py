"""Seeing submissions through to the board."""

import time

from django.db import InterfaceError, OperationalError, connection
from django.db.models import Q, QuerySet

from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.board.scores import BY_AN_OLD_METHOD
from codearena_dmoj.common.batches import batches
from codearena_dmoj.common.progress import progress_bar
from codearena_dmoj.core.host import JudgingStep, current_host
from codearena_dmoj.core.outages import Patience
from codearena_dmoj.models import StoredProblem, Submission, TimeState
from judge_executors.results import FAULTS

COUNT_EVERY_SECONDS = 0.5
NEEDS_A_JUDGE = Q(verdict=None) | Q(time_state=TimeState.QUEUED)


def requeue_unfinished(submissions: QuerySet[Submission]) -> None:
    """A fault of the judge used up nothing, and a command that was stopped may have left some unsent."""
    unfinished = submissions.filter(Q(verdict__in=FAULTS) | Q(verdict=None))
    if unfinished.exists():
        refresh(StoredProblem.objects.filter(id__in=unfinished.values("problem")))
        for ids in batches(unfinished.values_list("id", flat=True)):
            current_host().rejudge(Submission.objects.filter(id__in=ids))


def judge_until_done(submissions: QuerySet[Submission], jobs: int | None = None) -> None:
    """Returns when all of them have a result and a stable time, and the scores follow from those."""
    problems = StoredProblem.objects.filter(id__in=submissions.values("problem"))
    # A server may restart. SQLite fails only for lasting reasons, such as a full disk.
    patience = Patience() if connection.vendor == "sqlite" else Patience(InterfaceError, OperationalError)
    unjudged, queued = (
        submissions.filter(verdict=None),
        Submission.objects.filter(time_state=TimeState.QUEUED),
    )
    # Times by an old method are taken again, so that ours are compared with their like.
    untimed = queued.filter(Q(id__in=submissions) | Q(BY_AN_OLD_METHOD, problem__in=problems))
    with current_host().judging(jobs) as step:
        while True:
            with patience:
                _work_through("Judging", unjudged, step)
                refresh(problems)  # which finds the solutions that count
                if _work_through("Timing", untimed, step):
                    refresh(problems)
                if not unjudged.exists():  # else a problem got new tests meanwhile
                    return


def _work_through(label: str, waiting: QuerySet[Submission], step: JudgingStep) -> bool:
    """Says whether there were any."""
    if total := waiting.count():
        with progress_bar(label, total) as show:
            counted_at = time.monotonic()
            while waiting.exists():
                step(waiting)
                if time.monotonic() - counted_at > COUNT_EVERY_SECONDS:
                    show(max(0, total - waiting.count()))
                    counted_at = time.monotonic()
            show(total)
    return bool(total)
