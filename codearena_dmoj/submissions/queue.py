"""Seeing submissions through to the board."""

import time
from collections.abc import Callable

from django.db import InterfaceError, OperationalError, connection
from django.db.models import Q, QuerySet

from codearena_dmoj.board.refresh import refresh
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


def judge_until_done(
    submissions: QuerySet[Submission],
    jobs: int | None = None,
    before_timing: Callable[[], None] | None = None,
) -> None:
    """Returns when all of them have a result, and the scores are stable."""
    problems = StoredProblem.objects.filter(id__in=submissions.values("problem"))
    # A server may restart. SQLite fails only for lasting reasons, such as a full disk.
    patience = Patience() if connection.vendor == "sqlite" else Patience(InterfaceError, OperationalError)
    unjudged = submissions.filter(verdict=None)
    untimed = Submission.objects.filter(time_state=TimeState.QUEUED, problem__in=problems)  # our rivals' too
    with current_host().judging(jobs) as step:
        while True:
            with patience:
                _work_through("Judging", unjudged, step)
                refresh(problems)  # which finds the solutions that count
                if untimed.exists():
                    if before_timing:
                        before_timing()
                        before_timing = None
                    _work_through("Timing", untimed, step)
                    refresh(problems)
                if not unjudged.exists() and not untimed.exists():  # as after new tests, or a surprise
                    return


def _work_through(label: str, waiting: QuerySet[Submission], step: JudgingStep) -> None:
    if total := waiting.count():
        with progress_bar(label, total) as show:
            counted_at = time.monotonic()
            while waiting.exists():
                step(waiting)
                if time.monotonic() - counted_at > COUNT_EVERY_SECONDS:
                    show(max(0, total - waiting.count()))
                    counted_at = time.monotonic()
            show(total)
