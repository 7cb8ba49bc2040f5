"""What differs between a DMOJ site and a standalone arena. tests/contracts/host.py holds both to it."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from codearena_dmoj.errors import NotFound
from codearena_dmoj.models import Account, StoredProblem, Submission
from judge_executors.problem import Problem
from scoring.contest import Card

# Brings those of the given submissions that wait nearer to a verdict or a time, and returns within a moment.
JudgingStep = Callable[[QuerySet[Submission]], None]
EVERYTHING = Q(pk__isnull=False)  # an empty Q would vanish from an "or"
NEEDS_SANDBOX = "needs a sandbox on this machine. Run `manage.py codearena prepare` once."


class ContestResults(NamedTuple):
    cards: dict[str, Card]  # by the account's name, for those who attempted something
    problem_count: int


class Community:
    """A host's own members, and what it keeps from whom. A standalone arena has none, and keeps nothing."""

    def visible_problems(self, viewer: Account | None) -> QuerySet[StoredProblem]:
        return StoredProblem.objects.all()

    def announce(self, problem: StoredProblem) -> None:
        """Shows a curator's new problem to everyone, unless its data set is not shown to everyone."""

    def contested_problems(self) -> QuerySet[StoredProblem]:
        """Those in a contest that has not ended."""
        return StoredProblem.objects.none()

    def problems_of_contests(self) -> QuerySet[StoredProblem]:
        """Past ones too."""
        return StoredProblem.objects.none()

    def open_contests(self, viewer: Account | None) -> dict[str, str]:
        """The names of those whose scoreboards the viewer may see, by key. The latest comes first."""
        return {}

    def contest_results(
        self, key: str, viewer: Account | None, problems: QuerySet[StoredProblem] | None, language: str | None
    ) -> ContestResults:
        """On these of its problems, or on all. Raises `Refused` if the viewer may not see its scoreboard."""
        raise NotFound(f'There is no contest "{key}": only a DMOJ site has contests.')

    def shared_answers(self, viewer: Account | None) -> Q:
        """The problems whose tests and references are not kept from the viewer."""
        return EVERYTHING

    def shared_code(self, viewer: Account | None) -> Q:
        """The problems whose submissions' code is not kept from the viewer."""
        return EVERYTHING

    def is_code_taken(self, code: str) -> bool:
        """By a problem that is not ours."""
        return False

    def new_user(self, username: str) -> User:
        return User.objects.create_user(username)

    def member_named(self, name: str) -> Account | None:
        """The account of someone who signed up with the host, made if need be."""
        return None

    def has_second_factor(self, account: Account) -> bool:
        return False

    def notice_changes(self, problems: QuerySet[StoredProblem] | None) -> None:
        """Marks those of the problems, or of all, on which our tables are behind the host's."""

    def forget(self, submissions: QuerySet[Submission]) -> None:
        """Deletes the host's own records of them."""

    def pull(self, problems: Sequence[StoredProblem]) -> None:
        """Copies into our tables what the host knows about these problems. The scores are locked."""


class Host(ABC):
    community: Community
    is_standalone: bool
    has_api_v2: bool  # whether it has DMOJ's own API, or needs our stand-in
    max_source_length: int
    submissions_at_once: int  # how many may be checked before the first of them is submitted

    @property
    def has_sandbox(self) -> bool:
        """Whether this process may run code where nobody has asked for that, as a plain import does."""
        return True

    @abstractmethod
    def bundle_folder(self, code: str) -> Path: ...

    def editing_lock(self) -> Path:
        """The file that all who change a problem lock."""
        return self.bundle_folder(".codearena.lock")

    def read_bundle(self, code: str) -> Problem:
        """Raises ValueError if it is missing or damaged."""
        from judge_executors.bundle import read_bundle  # reading the board should not wait for it

        try:
            return read_bundle(self.bundle_folder(code))
        except ValueError:  # a new version may have replaced its archive just then
            return read_bundle(self.bundle_folder(code))

    @abstractmethod
    def publish(self, problem: StoredProblem, bundle: Problem) -> None:
        """Puts the tests where the judges find them. The caller saves `problem` afterwards."""

    @abstractmethod
    def withdraw(self, problem: StoredProblem) -> None:
        """Undoes `publish`, in the caller's transaction."""

    def _delete_bundle(self, code: str) -> None:
        transaction.on_commit(lambda: shutil.rmtree(self.bundle_folder(code), ignore_errors=True))

    @abstractmethod
    def new_token(self, account: Account) -> str:
        """It ends the old one."""

    @abstractmethod
    def caller(self, request: HttpRequest, token: str) -> Account | None: ...

    @abstractmethod
    def check_submission(self, submission: Submission, is_bulk: bool) -> None:
        """Raises `Refused` if the host would not judge it."""

    @abstractmethod
    def submit(self, submissions: Sequence[Submission], is_bulk: bool) -> None:
        """Saves and queues them, in order. Bulk work queues behind people."""

    @abstractmethod
    def rejudge(self, submissions: QuerySet[Submission]) -> None: ...

    @abstractmethod
    def judging(self, jobs: int | None = None) -> AbstractContextManager[JudgingStep]: ...

    @abstractmethod
    def refresh_soon(self) -> None:
        """Brings results and scores up to date, as far as a web request can afford."""

    @abstractmethod
    def page(self, request: HttpRequest, title: str, body: str, status: int = 200) -> HttpResponse:
        """Puts finished HTML into the host's own page frame."""


_host: Host


def use_host(host: Host) -> None:
    """Called once, as Django starts."""
    global _host
    _host = host


def current_host() -> Host:
    return _host
