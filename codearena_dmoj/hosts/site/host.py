import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.template.loader import render_to_string
from django.utils.module_loading import import_string
from judge import models as site

from codearena_dmoj.board.changes import mark_origins_changed
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.common.progress import warn
from codearena_dmoj.core.host import JudgingStep
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.hosts.base import InstalledHost
from codearena_dmoj.hosts.diagnosis import Diagnosis
from codearena_dmoj.hosts.schema import applied_migrations, known_migrations, refuse_newer
from codearena_dmoj.hosts.site import (
    bridge,
    doctor,
    judges,
    lost,
    people,
    problems,
    signals,
    task_queue,
)
from codearena_dmoj.hosts.site import tasks as tasks  # importing them registers them with Celery
from codearena_dmoj.hosts.site.community import SiteCommunity
from codearena_dmoj.hosts.site.task_queue import SWEEP, send
from codearena_dmoj.models import Account, StoredProblem, Submission
from judge_executors.dmoj_files import needs_package
from judge_executors.judge_python import found_python
from judge_executors.problem import Problem

URLCONF = "codearena_dmoj.hosts.site.urls"
# wpadmin, the theme of a site's admin, looks its menus up by the first part of the path.
ADMIN_THEME = {
    "title": "CodeArena admin",
    "menu": {side: f"codearena_dmoj.hosts.site.admin_menus.{side.title()}Menu" for side in ("top", "left")},
}
POLL_SECONDS = 0.25
FRAME = '{% extends "base.html" %}{% block body %}{{ arena_body }}{% endblock %}'


class SiteHost(InstalledHost):
    community = SiteCommunity()
    is_standalone = False
    max_source_length = 65536  # the site's own
    submissions_at_once = 1  # its limits count those that it has
    _has_asked_judges = False  # once is enough: from then on, Celery asks each that connects

    @property
    def has_sandbox(self) -> bool:
        """Only once the operator has set one up, since that takes a download."""
        return bool(found_python())

    @cached_property
    def has_api_v2(self) -> bool:  # type: ignore[override]
        return hasattr(import_module("judge.views.api.api_v2"), "APIProblemDetail")  # VNOI's fork lacks it

    def install(self) -> None:
        if settings.ROOT_URLCONF != URLCONF:
            settings.CODEARENA_SITE_URLCONF, settings.ROOT_URLCONF = settings.ROOT_URLCONF, URLCONF
        settings.WPADMIN = {**getattr(settings, "WPADMIN", {}), "arena": ADMIN_THEME}
        signals.connect()
        task_queue.connect()

    def prepare(self) -> None:
        refuse_newer(applied := applied_migrations())
        if applied != known_migrations():
            state = "are those of an older release" if applied else "are not there yet"
            raise BadSetUp(f"The arena's tables {state}. Run `manage.py migrate`.")

    def diagnose(self, tests_languages: bool) -> Iterator[Diagnosis]:
        return doctor.diagnose(judges_code=tests_languages)

    def bundle_folder(self, code: str) -> Path:
        return problems.problems_folder() / code

    def publish(self, problem: StoredProblem, bundle: Problem) -> None:
        if needs_package(bundle) and not self._has_asked_judges:
            self._has_asked_judges = True
            judges.ask_and_wait()
            if lacking := judges.lacking_package():
                warn(f"{judges.what_they_lack(lacking)} {judges.CURE}")
        problems.publish(problem, bundle)

    def withdraw(self, problem: StoredProblem) -> None:
        bridge.delete(site.Submission.objects.filter(problem=problem.site_id))
        site.Problem.objects.filter(id=problem.site_id).delete()
        problems.drop_unused_labels()
        self._delete_bundle(problem.code)

    def new_token(self, account: Account) -> str:
        return site.Profile.objects.get(user=account.user).generate_api_token()

    def caller(self, request: HttpRequest, token: str) -> Account | None:
        # The site's own check, which sets `user`. It also writes to a session, which we throw away.
        trial: Any = HttpRequest()
        trial.META, trial.path, trial.session = {"HTTP_AUTHORIZATION": f"Bearer {token}"}, request.path, {}
        import_string("judge.middleware.APIMiddleware")(lambda _: HttpResponse())(trial)
        return people.accounts_of([trial.user.pk])[trial.user.pk] if trial.session else None

    def check_submission(self, submission: Submission, is_bulk: bool) -> None:
        bridge.check(submission, is_bulk)

    def submit(self, submissions: Sequence[Submission], is_bulk: bool) -> None:
        bridge.submit(submissions, is_bulk)
        mark_origins_changed(submission.problem.origin for submission in submissions)

    def rejudge(self, submissions: QuerySet[Submission]) -> None:
        bridge.rejudge(submissions)

    @contextmanager
    def judging(self, jobs: int | None = None) -> Iterator[JudgingStep]:
        def step(waiting: QuerySet[Submission]) -> None:
            time.sleep(POLL_SECONDS)
            lost.send_again()
            # The site judges in order, so the oldest are those that may be done.
            oldest = list(waiting.order_by("id").values_list("problem", flat=True)[:200])
            refresh(StoredProblem.objects.filter(id__in=oldest))

        yield step

    def refresh_soon(self) -> None:
        send(SWEEP)

    def page(self, request: HttpRequest, title: str, body: str, status: int = 200) -> HttpResponse:
        body = render_to_string("codearena/site.html", {"body": body}, request, using="django")
        frame = engines.all()[0].from_string(FRAME)  # Jinja, which has the site's templates
        return HttpResponse(frame.render({"title": title, "arena_body": body}, request), status=status)
