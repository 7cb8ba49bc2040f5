"""Our tasks on the site's Celery. It has no scheduler, so signals and page views send them.

The site's own tasks need the same workers. So each of ours either works for one short step and sends itself
again, or starts its work beside the worker and returns.
"""

import datetime
import fcntl
import logging
import math
import os
import subprocess
import sys
import threading
import time
from contextlib import closing
from typing import Any

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.db import connections
from django.utils import timezone

from codearena_dmoj.analysis.checkpoints import take_monthly_checkpoints
from codearena_dmoj.analysis.lint_queue import lint_some
from codearena_dmoj.board.scores import PROBLEMS_AT_ONCE, rescore_changed
from codearena_dmoj.common.batches import batches
from codearena_dmoj.hosts.site import background_commands, judges, lost
from codearena_dmoj.hosts.site.mirror import mark_outdated
from codearena_dmoj.hosts.site.people import pull_people
from codearena_dmoj.hosts.site.task_queue import BACKGROUND, JUDGES, LINT, RESCORE, SWEEP, send
from codearena_dmoj.models import StoredProblem, Submission

logger = logging.getLogger(__name__)

STEP_SECONDS = 1
WATCH_WAITING_FOR = datetime.timedelta(minutes=10)
WATCHED_SUBMISSIONS = 200  # the newest, and the oldest, of those that wait. A sweep finds the rest
SWEEP_RESTS = 10  # times as long as it ran, so that it takes a bounded share of a worker
LONGEST_STEP_SECONDS = 120  # after which another sweep may start, in case the worker died
LINT_DELAY_SECONDS = 5  # so that a linter gets many files at once
WATCH_COMMANDS_SECONDS = 20


@shared_task(name=RESCORE, ignore_result=True, bind=True)
def rescore(task: Any) -> None:
    if _is_served(task):
        return
    lost.send_again()
    waiting = Submission.objects.filter(verdict=None, created_at__gt=timezone.now() - WATCH_WAITING_FOR)
    problems = waiting.values_list("problem", flat=True)
    watched = {
        *problems.order_by("id")[:WATCHED_SUBMISSIONS],
        *problems.order_by("-id")[:WATCHED_SUBMISSIONS],
    }
    mark_outdated(StoredProblem.objects.filter(id__in=watched))
    _rescore_for_a_step()
    if waiting.exists():  # a compile error or an abort sends no signal
        send(RESCORE, delay_seconds=2)


def _is_served(task: Any) -> bool:
    """By a step that began after it was due. So a backlog of any length costs one step."""
    due, key = task.request.eta, f"{task.name}:began"
    if due and datetime.datetime.fromisoformat(due).timestamp() < cache.get(key, 0):
        return True
    cache.set(key, time.time())
    return False


def _rescore_for_a_step() -> None:
    if rescore_changed(seconds=STEP_SECONDS):
        send(LINT, LINT_DELAY_SECONDS)
    else:
        send(RESCORE)


@shared_task(name=SWEEP, ignore_result=True)
def sweep(after: int = 0, seconds_spent: float = 0) -> None:
    """Compares all that we have copied with the site. `after` is the last problem of the step before."""
    resting, began = f"{SWEEP}:resting", time.monotonic()
    if not after:
        if not cache.add(resting, True, LONGEST_STEP_SECONDS):
            return
        pull_people()
        lost.send_again()
    left = StoredProblem.objects.filter(id__gt=after).order_by("id").values_list("id", flat=True)
    for ids in batches(list(left), PROBLEMS_AT_ONCE):
        mark_outdated(StoredProblem.objects.filter(id__in=ids))
        if (seconds := time.monotonic() - began) > STEP_SECONDS:
            cache.set(resting, True, LONGEST_STEP_SECONDS)
            send(SWEEP, after=ids[-1], seconds_spent=seconds_spent + seconds)
            break
    else:
        take_monthly_checkpoints()
        cache.set(resting, True, math.ceil((seconds_spent + time.monotonic() - began) * SWEEP_RESTS))
    _rescore_for_a_step()


@shared_task(name=JUDGES, ignore_result=True)
def ask_judges() -> None:
    """It follows each judge's connecting, and so also a restart of the bridge."""
    lost.send_again()
    if judges.is_package_needed():
        judges.add_probe()
        if judges.ask():  # an answer sends no signal
            send(JUDGES)


@shared_task(name=LINT, ignore_result=True)
def lint() -> None:
    """A linter has the lowest priority, and may take minutes on a busy machine. A thread waits for it."""
    threading.Thread(target=_lint_all, daemon=True).start()


def _lint_all() -> None:
    with open(__file__) as lock, closing(connections["default"]):
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # one on a machine, and a dead one holds nothing
        except BlockingIOError:
            return
        try:
            while lint_some():
                send(RESCORE)  # which brings the findings into the ledgers
        except Exception:
            logger.exception("Linting failed. It is tried again after the next change.")


@shared_task(name=BACKGROUND, ignore_result=True)
def background() -> None:
    if command := background_commands.claim_next():
        manage = os.path.join(settings.BASE_DIR, "manage.py")
        arguments = [sys.executable, manage, "codearena", "background", "work", str(command.pk)]
        process = subprocess.Popen(arguments, stdin=subprocess.DEVNULL)
        threading.Thread(target=process.wait, daemon=True).start()  # or it would stay as a zombie
    if background_commands.unfinished().exists():
        send(BACKGROUND, WATCH_COMMANDS_SECONDS)
