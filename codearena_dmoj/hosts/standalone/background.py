"""What a server does besides answering requests: judging, rescoring and linting."""

import logging
import time

from django.db import DatabaseError, connection

from codearena_dmoj.analysis.linting import lint_some
from codearena_dmoj.hosts import current_host
from codearena_dmoj.models import Submission
from codearena_dmoj.submissions.waiting import NEEDS_A_JUDGE

RESCORE_EVERY_SECONDS = 1
LINT_EVERY_SECONDS = 5

logger = logging.getLogger(__name__)


def judge_for_ever(jobs: int | None) -> None:
    host = current_host()
    rescored_at = 0.0
    with host.judging(jobs) as step:
        while True:
            try:
                step(Submission.objects.filter(NEEDS_A_JUDGE))
                if time.monotonic() - rescored_at > RESCORE_EVERY_SECONDS:
                    host.catch_up()
                    rescored_at = time.monotonic()
            except DatabaseError:
                logger.exception("The database failed. Judging goes on when it is back.")
                connection.close()
                time.sleep(1)


def lint_for_ever() -> None:
    """Only while nothing waits for a judge, so that it slows no verdict and disturbs no timing."""
    while True:
        time.sleep(LINT_EVERY_SECONDS)
        try:
            while not Submission.objects.filter(NEEDS_A_JUDGE).exists() and lint_some():
                pass
        except (DatabaseError, OSError):
            logger.exception("Linting failed. It will be tried again.")
            connection.close()
