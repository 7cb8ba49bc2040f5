"""Rescoring after what the site tells no format, such as a compile error, and for virtual participants."""

import datetime
from typing import Any

from celery import shared_task
from django.core.cache import cache
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from judge import models as site

from codearena_dmoj.common.digests import digest
from codearena_dmoj.hosts.site.contests.attempts import WAITING, attempts_among, submissions_in
from codearena_dmoj.hosts.site.contests.scores import FORMAT, rescore, terms_of
from codearena_dmoj.hosts.site.task_queue import send

TASK = "codearena.contest"
DELAY_SECONDS = 2
WATCH_WAITING_FOR = datetime.timedelta(minutes=10)
REMEMBER_SECONDS = 3600


def watch(contest_id: int) -> None:
    transaction.on_commit(lambda: send(TASK, DELAY_SECONDS, contest_id=contest_id))


def watch_submission(instance: site.ContestSubmission, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw and instance.participation.contest.format_name == FORMAT:
        watch(instance.participation.contest_id)


@shared_task(name=TASK, ignore_result=True)
def rescore_contest(contest_id: int) -> None:
    if not (contest := site.Contest.objects.filter(pk=contest_id, format_name=FORMAT).first()):
        return
    since = timezone.now() - WATCH_WAITING_FOR
    recent = submissions_in(contest).filter(Q(date__gt=since) | Q(rejudged_date__gt=since))
    if recent.filter(status__in=WAITING).exists():
        watch(contest_id)
    # Anyone who opens the scoreboard sends this task, and each outsider costs a scoring of its own.
    key = f"{TASK}:{contest_id}:scored"
    if cache.get(key) != (state := _state_of(contest)):
        rescore(contest, list(contest.users.values_list("id", flat=True)))
        cache.set(key, state, REMEMBER_SECONDS)


def _state_of(contest: site.Contest) -> str:
    return digest(
        attempts_among(submissions_in(contest)),
        list(contest.users.order_by("id").values_list("id", "virtual", "is_disqualified", "score")),
        terms_of(contest),
    )
