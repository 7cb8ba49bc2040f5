"""Noticing changes on the site. These run inside the bridge too, so they are quick and never raise.

Most only note which problem changed. Many changes send no signal at all; the sweep finds those.
"""

import logging
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models.signals import m2m_changed, post_delete, post_migrate, post_save
from judge import models as site

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.hosts.site import judges
from codearena_dmoj.hosts.site.contests import format as contest_format
from codearena_dmoj.hosts.site.languages import add_languages_on_install
from codearena_dmoj.hosts.site.navigation import update_navigation
from codearena_dmoj.hosts.site.task_queue import JUDGES, RESCORE, send
from codearena_dmoj.models import StoredProblem

logger = logging.getLogger(__name__)


def connect() -> None:
    for signal in (post_save, post_delete):
        signal.connect(_submission_changed, site.Submission)
        signal.connect(_problem_changed, site.Problem)
    contest_format.install()
    post_save.connect(_judge_connected, site.Judge)
    m2m_changed.connect(_problems_announced, site.Judge.problems.through)
    for receiver in (update_navigation, add_languages_on_install):
        post_migrate.connect(receiver, apps.get_app_config("codearena"))


def _submission_changed(instance: site.Submission, **_: Any) -> None:
    _note_after_commit(instance.problem_id)


def _problem_changed(instance: site.Problem, **_: Any) -> None:
    if not hasattr(instance, "_updating_stats_only"):
        _note_after_commit(instance.pk)


def _judge_connected(**_: Any) -> None:
    transaction.on_commit(lambda: send(JUDGES))


def _problems_announced(instance: Any, action: str, reverse: bool, pk_set: set[int], **_: Any) -> None:
    if action != "post_add" or reverse or not pk_set:
        return
    try:
        with transaction.atomic():
            judges.withhold(instance, pk_set)
            if site.Problem.objects.filter(code=judges.PROBE).values_list("id", flat=True).first() in pk_set:
                _judge_connected()
    except Exception:
        logger.exception("The arena could not tell which problems a judge can grade.")


def _note_after_commit(site_problem_id: int) -> None:
    def note() -> None:
        try:
            if mark_changed(StoredProblem.objects.filter(site_id=site_problem_id)):
                send(RESCORE)
        except Exception:
            logger.exception("The arena missed a change. Its next sweep will find it.")

    transaction.on_commit(note)
