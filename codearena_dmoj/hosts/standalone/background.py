"""What a server does besides answering requests: judging, rescoring and linting."""

import time

from codearena_dmoj.analysis.linting import lint_some
from codearena_dmoj.hosts import current_host
from codearena_dmoj.models import Submission
from codearena_dmoj.outages import endless_patience
from codearena_dmoj.submissions.waiting import NEEDS_A_JUDGE

RESCORE_EVERY_SECONDS = 1
LINT_EVERY_SECONDS = 5


def judge_for_ever(jobs: int | None) -> None:
    host = current_host()
    patience, rescored_at = endless_patience(), 0.0
    with host.judging(jobs) as step:
        while True:
            with patience:
                step(Submission.objects.filter(NEEDS_A_JUDGE))
                if time.monotonic() - rescored_at > RESCORE_EVERY_SECONDS:
                    host.catch_up()
                    rescored_at = time.monotonic()


def lint_for_ever() -> None:
    """Only while nothing waits for a judge, so that it slows no verdict and disturbs no timing."""
    patience = endless_patience()
    while True:
        time.sleep(LINT_EVERY_SECONDS)
        with patience:
            while not Submission.objects.filter(NEEDS_A_JUDGE).exists() and lint_some():
                pass
