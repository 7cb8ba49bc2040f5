"""What a server does besides answering requests: judging, rescoring, monthly checkpoints and linting."""

import math
import time
from collections.abc import Callable

from codearena_dmoj.analysis.linting import lint_some
from codearena_dmoj.hosts import current_host
from codearena_dmoj.models import Submission
from codearena_dmoj.outages import endless_patience
from codearena_dmoj.submissions.waiting import NEEDS_A_JUDGE
from codearena_dmoj.trust.checkpoints import take_monthly_checkpoints

RESCORE_EVERY_SECONDS = 1
LOOK_FOR_MONTHS_EVERY_SECONDS = 60
LINT_EVERY_SECONDS = 5
RUSH_REQUESTS, GIVE_WAY_SECONDS = 8, 1


def judge_for_ever(jobs: int | None, requests_in_hand: Callable[[], int]) -> None:
    host = current_host()
    patience, rescored_at, frozen_at = endless_patience(), 0.0, -math.inf
    with host.judging(jobs) as step:
        while True:
            _give_way(requests_in_hand)
            with patience:
                step(Submission.objects.filter(NEEDS_A_JUDGE))
                if time.monotonic() - rescored_at > RESCORE_EVERY_SECONDS:
                    host.catch_up()
                    rescored_at = time.monotonic()
                if time.monotonic() - frozen_at > LOOK_FOR_MONTHS_EVERY_SECONDS:
                    take_monthly_checkpoints()
                    frozen_at = time.monotonic()


def _give_way(requests_in_hand: Callable[[], int]) -> None:
    """In a rush, those who wait for a reply come before the queue. But never for long."""
    deadline = time.monotonic() + GIVE_WAY_SECONDS
    while requests_in_hand() >= RUSH_REQUESTS and time.monotonic() < deadline:
        time.sleep(0.2)


def lint_for_ever() -> None:
    """Only while nothing waits for a judge, so that it slows no verdict and disturbs no timing."""
    patience = endless_patience()
    while True:
        time.sleep(LINT_EVERY_SECONDS)
        with patience:
            while not Submission.objects.filter(NEEDS_A_JUDGE).exists() and lint_some():
                pass
