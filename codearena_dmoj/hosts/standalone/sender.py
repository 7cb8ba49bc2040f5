"""Offers waiting submissions to the workers, a window at a time."""

import time
from collections import defaultdict

from django.db.models import QuerySet

from codearena_dmoj.common.progress import warn
from codearena_dmoj.core.outages import Patience
from codearena_dmoj.errors import Unavailable
from codearena_dmoj.hosts.standalone.broker import Broker
from codearena_dmoj.hosts.standalone.claims import unclaimed
from codearena_dmoj.hosts.standalone.dispatcher import JOBS_PER_WORKER, STEP_SECONDS
from codearena_dmoj.hosts.standalone.fleet import online_workers
from codearena_dmoj.models import Submission, TimeState, Worker
from judge_executors.languages import LANGUAGES

MAX_WINDOW = 2000
# While this share of the window is still untaken after a step, the next one can wait.
WELL_STOCKED, RESTING_SECONDS = 0.8, 0.3
RESEND_AFTER_SECONDS = 2
LOOK_FOR_STRANDED_EVERY_SECONDS = 5

# A submission's id, its language, and its verdict if only its time is wanted.
Offer = tuple[int, str, str | None]


class Sender:
    """Any number may work on one arena."""

    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._patience = Patience(Unavailable)
        self._sent_at: dict[Offer, float] = {}
        self._stranded: set[str] = set()
        self._looked_at = float("-inf")

    def step(self, waiting: QuerySet[Submission]) -> None:
        groups = _language_groups()
        self._warn_of_stranded(waiting.exclude(language__in=[name for group in groups for name in group]))
        offers = [
            offer
            for languages, jobs in groups.items()
            for offer in _first(
                waiting.filter(language__in=languages), min(jobs * JOBS_PER_WORKER, MAX_WINDOW)
            )
        ]
        is_well_stocked = sum(offer in self._sent_at for offer in offers) > WELL_STOCKED * len(offers)
        with self._patience:
            self._send(offers)
        time.sleep(RESTING_SECONDS if is_well_stocked else STEP_SECONDS)

    def _send(self, offers: list[Offer]) -> None:
        now = time.monotonic()
        # What has been claimed is forgotten, so it is sent again at once if its worker dies.
        self._sent_at = {offer: self._sent_at[offer] for offer in offers if offer in self._sent_at}
        overdue = [offer for offer, sent_at in self._sent_at.items() if now - sent_at > RESEND_AFTER_SECONDS]
        # What is neither claimed nor queued was lost, or lies with a worker that is too busy for it.
        drained = {name for name in {language for _, language, _ in overdue} if not self._broker.length(name)}
        lost = {offer for offer in overdue if offer[1] in drained}
        for offer in offers:
            if offer in lost or offer not in self._sent_at:
                submission_id, language, _ = offer
                self._broker.send(language, submission_id)
                self._sent_at[offer] = now

    def _warn_of_stranded(self, stranded: QuerySet[Submission]) -> None:
        if time.monotonic() - self._looked_at < LOOK_FOR_STRANDED_EVERY_SECONDS:
            return
        self._looked_at = time.monotonic()
        languages = set(stranded.order_by().values_list("language", flat=True).distinct())
        if new := languages - self._stranded:
            labels = ", ".join(sorted(LANGUAGES[name].label if name in LANGUAGES else name for name in new))
            warn(f"Submissions wait for a worker that has {labels}. Start one with `codearena worker`.")
        self._stranded = languages


def _language_groups() -> dict[tuple[str, ...], int]:
    """Languages that the same workers take, and how many jobs those run at once.

    Each group has its own window, so that a scarce language holds up no other.
    """
    takers: dict[str, list[Worker]] = defaultdict(list)
    for worker in online_workers():
        for language in worker.languages:
            takers[language].append(worker)
    groups = defaultdict(list)
    for language, workers in takers.items():
        groups[tuple(workers)].append(language)
    return {tuple(names): sum(worker.jobs for worker in workers) for workers, names in groups.items()}


def _first(waiting: QuerySet[Submission], most: int) -> list[Offer]:
    """Verdicts come before times."""
    free = unclaimed(waiting).order_by("id").values_list("id", "language", "verdict")
    offers = list(free.filter(verdict=None)[:most])
    return offers + list(free.filter(time_state=TimeState.QUEUED)[: most - len(offers)])
