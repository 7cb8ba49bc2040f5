"""The standalone host. Every command loads this, so what only some need is imported where it is used."""

import hashlib
import platform
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.board.scores import rescore_changed
from codearena_dmoj.common.grouped_calls import Grouped
from codearena_dmoj.core.host import Community, JudgingStep
from codearena_dmoj.core.locks import turn_among_machines
from codearena_dmoj.errors import BadSetUp, Refused
from codearena_dmoj.hosts.base import InstalledHost
from codearena_dmoj.hosts.diagnosis import Diagnosis
from codearena_dmoj.hosts.schema import applied_migrations, lacks_migrations, refuse_newer
from codearena_dmoj.hosts.standalone.fleet import broker_url, bundles_are_shared, has_worker_for
from codearena_dmoj.hosts.standalone.home import HOME, create_home, setting_up
from codearena_dmoj.llm.sizes import MAX_SOURCE_LENGTH
from codearena_dmoj.models import Account, BundlePart, StoredProblem, Submission
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.toolchains import missing_toolchain

REQUEST_SECONDS = 0.25


class StandaloneHost(InstalledHost):
    community = Community()
    is_standalone = True
    has_api_v2 = False
    max_source_length = MAX_SOURCE_LENGTH
    submissions_at_once = 500

    def judges_here(self) -> bool:
        return not broker_url()

    def prepare(self) -> None:
        create_home()
        with setting_up(), turn_among_machines("set-up"):
            if not connection.features.can_return_rows_from_bulk_insert:  # `submit` needs the new ids
                raise BadSetUp("The arena needs SQLite 3.35 or later, or PostgreSQL.")
            refuse_newer(applied_migrations())
            if lacks_migrations():
                from django.core.management import call_command

                call_command("migrate", verbosity=0, skip_checks=True)
        if bundles_are_shared():
            from codearena_dmoj.hosts.standalone.shared_bundles import share_missing

            share_missing(HOME / "problems")

    def diagnose(self, tests_languages: bool) -> Iterator[Diagnosis]:
        from codearena_dmoj.hosts.standalone.doctor import diagnose

        return diagnose(tests_languages)

    def bundle_folder(self, code: str) -> Path:
        return HOME / "problems" / code

    def editing_lock(self) -> Path:
        return HOME / "problems.lock"

    def has_tests(self, code: str) -> bool:
        return super().has_tests(code) or BundlePart.objects.filter(code=code).exists()

    def read_bundle(self, code: str) -> Problem:
        from codearena_dmoj.hosts.standalone.quick_copies import read_quickly
        from codearena_dmoj.hosts.standalone.shared_bundles import read_shared

        shared = read_shared(code) if bundles_are_shared() else None
        return shared or read_quickly(self.bundle_folder(code), partial(super().read_bundle, code))

    def publish(self, problem: StoredProblem, bundle: Problem) -> None:
        from codearena_dmoj.hosts.standalone.quick_copies import keep_copy
        from codearena_dmoj.hosts.standalone.shared_bundles import share
        from judge_executors.bundle import write_bundle

        write_bundle(bundle, self.bundle_folder(problem.code))
        if bundles_are_shared():
            share(problem.code, bundle, self.bundle_folder(problem.code))
        else:
            keep_copy(bundle, self.bundle_folder(problem.code))

    def withdraw(self, problem: StoredProblem) -> None:
        BundlePart.objects.filter(code=problem.code).delete()
        self._delete_bundle(problem.code)

    def new_token(self, account: Account) -> str:
        token = secrets.token_hex(24)
        account.token_digest = _digest(token)
        account.save(update_fields=["token_digest"])
        return token

    def caller(self, request: HttpRequest, token: str) -> Account | None:
        return _account_with(_digest(token))

    def check_submission(self, submission: Submission, is_bulk: bool) -> None:
        from codearena_dmoj.problems.lookup import why_not_answerable

        if not submission.problem.has_bundle:
            raise Refused(f"{submission.problem} came from an export that withheld its tests.")
        language = submission.language
        if (cause := missing_toolchain(LANGUAGES[language])) and not has_worker_for(language):
            raise Refused(f"{cause} No worker has it either." if broker_url() else cause)
        if cause := why_not_answerable(submission.problem, language):
            raise Refused(cause)

    def submit(self, submissions: Sequence[Submission], is_bulk: bool) -> None:
        # The table is the queue: a dispatcher takes what has no verdict.
        Submission.objects.bulk_create(submissions)

    @transaction.atomic
    def rejudge(self, submissions: QuerySet[Submission]) -> None:
        from codearena_dmoj.submissions.results import NO_RESULT

        mark_changed(StoredProblem.objects.filter(id__in=submissions.values("problem")))
        # A result from an export cannot be had again without the code and the tests.
        submissions.exclude(Q(is_withheld=True) | Q(problem__tests_hash="")).update(**NO_RESULT)

    @contextmanager
    def judging(self, jobs: int | None = None) -> Iterator[JudgingStep]:
        if broker_url():
            from codearena_dmoj.hosts.standalone.broker import Broker
            from codearena_dmoj.hosts.standalone.sender import Sender

            with Broker() as broker:
                yield Sender(broker).step
            return
        from codearena_dmoj.hosts.standalone.claims import HomeClaims
        from codearena_dmoj.hosts.standalone.dispatcher import Dispatcher

        with (
            open(HOME / "claims.lock", "w") as locks,
            Pool(jobs) as pool,
            Dispatcher(pool, HomeClaims(locks), platform.node()) as dispatcher,
        ):
            yield dispatcher.step

    def refresh_soon(self) -> None:
        rescore_changed(seconds=REQUEST_SECONDS)  # the server's judging does the rest

    def page(self, request: HttpRequest, title: str, body: str, status: int = 200) -> HttpResponse:
        return render(request, "codearena/standalone.html", {"title": title, "body": body}, status=status)


@Grouped
def _account_with(digests: Sequence[str]) -> list[Account | None]:
    accounts = Account.objects.select_related("user").filter(token_digest__in=digests)
    return list(map({each.token_digest: each for each in accounts}.get, digests))


def _digest(token: str) -> str:
    # A token is random and long, so a fast hash is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
