import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.module_loading import import_string
from judge import models as site

from codearena_dmoj.board.changes import mark_origins_changed
from codearena_dmoj.board.scores import rescore_changed
from codearena_dmoj.common.progress import warn
from codearena_dmoj.core.host import Host, JudgingStep
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.hosts.diagnosis import Diagnosis
from codearena_dmoj.hosts.schema import applied_migrations, known_migrations, refuse_newer
from codearena_dmoj.hosts.site import (
    bridge,
    doctor,
    judges,
    mirror,
    people,
    privacy,
    problems,
    signals,
    task_queue,
)
from codearena_dmoj.hosts.site import tasks as tasks  # importing them registers them with Celery
from codearena_dmoj.hosts.site.task_queue import SWEEP, send
from codearena_dmoj.models import Account, Fingerprint, StoredProblem, Submission
from codearena_dmoj.problems.copies import fingerprints_of
from judge_executors.bundle import needs_package
from judge_executors.problem import Problem

URLCONF = "codearena_dmoj.hosts.site.urls"
# wpadmin, the theme of a site's admin, looks its menus up by the first part of the path.
ADMIN_THEME = {
    "title": "CodeArena admin",
    "menu": {side: f"codearena_dmoj.hosts.site.admin_menus.{side.title()}Menu" for side in ("top", "left")},
}
POLL_SECONDS = 0.25
FRAME = '{% extends "base.html" %}{% block body %}{{ arena_body }}{% endblock %}'


class SiteHost(Host):
    has_sandbox = False
    judges_here = False
    takes_results = False
    max_source_length = 65536  # the site's own
    submissions_at_once = 1  # its limits count those that it has
    _has_asked_judges = False  # once is enough: from then on, Celery asks each that connects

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
        return doctor.diagnose()

    def bundle_folder(self, code: str) -> Path:
        return problems.problems_folder() / code

    def is_code_taken(self, code: str) -> bool:
        return site.Problem.objects.filter(code=code).exists() or self.bundle_folder(code).exists()

    def publish(self, problem: StoredProblem, bundle: Problem) -> None:
        if needs_package(bundle) and not self._has_asked_judges:
            self._has_asked_judges = True
            judges.ask_and_wait()
            if lacking := judges.lacking_package():
                warn(f"{judges.what_they_lack(lacking)} {judges.CURE}")
        problems.publish(problem, bundle)

    def visible_problems(self, account: Account | None = None) -> QuerySet[StoredProblem]:
        theirs = (
            site.Problem.get_visible_problems(account.user) if account else site.Problem.get_public_problems()
        )
        return StoredProblem.objects.filter(site_id__in=theirs.values("id"))

    def contested_problems(self) -> QuerySet[StoredProblem]:
        contested = site.ContestProblem.objects.filter(contest__end_time__gte=timezone.now())
        # One that the arena does not have, such as a clone of one of ours, is known by its statement.
        foreign = contested.exclude(problem__in=StoredProblem.objects.exclude(site_id=None).values("site_id"))
        statements = foreign.values_list("problem__description", flat=True)
        digests = {digest for statement in statements for digest in fingerprints_of(statement)}
        alike = Fingerprint.objects.filter(digest__in=digests).values("problem")
        return StoredProblem.objects.filter(Q(site_id__in=contested.values("problem")) | Q(pk__in=alike))

    def shared_answers(self, viewer: Account | None) -> Q:
        return privacy.shared_answers(viewer.user if viewer else None)

    def shared_code(self, viewer: Account | None) -> Q:
        return privacy.shared_code(viewer.user if viewer else None)

    def new_user(self, username: str) -> User:
        user = User.objects.create_user(username)
        # Unlisted, so that models stay out of the site's own rankings and solve rates.
        site.Profile.objects.create(user=user, is_unlisted=True)
        return user

    def member_named(self, name: str) -> Account | None:
        user = User.objects.filter(username=name).first()
        return people.accounts_of([user.pk])[user.pk] if user else None

    def new_token(self, account: Account) -> str:
        return site.Profile.objects.get(user=account.user).generate_api_token()

    def has_second_factor(self, account: Account) -> bool:
        profile = site.Profile.objects.get(user=account.user)
        return profile.is_totp_enabled or profile.is_webauthn_enabled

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
            # The site judges in order, so the oldest are those that may be done.
            oldest = list(waiting.order_by("id").values_list("problem", flat=True)[:200])
            self.catch_up(StoredProblem.objects.filter(id__in=oldest))

        yield step

    def pull(self, problems: Sequence[StoredProblem]) -> None:
        mirror.pull(problems)

    def catch_up(self, problems: QuerySet[StoredProblem] | None = None) -> None:
        if problems is None:
            people.pull_people()
        mirror.mark_outdated(StoredProblem.objects.all() if problems is None else problems)
        rescore_changed(problems)

    def catch_up_soon(self) -> None:
        send(SWEEP)

    def page(self, request: HttpRequest, title: str, body: str, status: int = 200) -> HttpResponse:
        body = render_to_string("codearena/site.html", {"body": body}, request, using="django")
        frame = engines.all()[0].from_string(FRAME)  # Jinja, which has the site's templates
        return HttpResponse(frame.render({"title": title, "arena_body": body}, request), status=status)
