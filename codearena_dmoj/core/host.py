"""The interface of a host. tests/host_contract.py holds both to it."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path

from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string

from codearena_dmoj.hosts.diagnosis import Diagnosis
from codearena_dmoj.models import Account, StoredProblem, Submission
from judge_executors.bundle import read_bundle
from judge_executors.problem import Problem

# Brings those of the given submissions that wait nearer to a verdict or a time, and returns within a moment.
JudgingStep = Callable[[QuerySet[Submission]], None]


class Host(ABC):
    has_sandbox: bool  # whether this process can run code itself, as `--verify` must
    judges_here: bool  # whether a command gives verdicts itself, and needs no other process for them
    takes_results: bool  # whether it can hold results that were judged elsewhere
    has_api_v2: bool  # whether it has DMOJ's own API, or needs our stand-in
    max_source_length: int
    submissions_at_once: int  # how many may be checked before the first of them is submitted

    @abstractmethod
    def install(self) -> None:
        """Called once, as Django starts."""

    @abstractmethod
    def prepare(self) -> None:
        """Called before a command touches the database."""

    @abstractmethod
    def diagnose(self, tests_languages: bool) -> Iterator[Diagnosis]:
        """Its own part of the slow checks. The languages' self-tests are the slowest."""

    # Problems

    @abstractmethod
    def bundle_folder(self, code: str) -> Path: ...

    def has_tests(self, code: str) -> bool:
        """Whether a bundle's files are there. It does not read them."""
        folder = self.bundle_folder(code)
        return os.access(folder / "problem.yml", os.R_OK) and any(folder.glob("data-*.zip"))

    def editing_lock(self) -> Path:
        """The file that all who change a problem lock."""
        return self.bundle_folder(".codearena.lock")

    def read_bundle(self, code: str) -> Problem:
        """Raises ValueError if it is missing or damaged."""
        try:
            return read_bundle(self.bundle_folder(code))
        except ValueError:  # a new version may have replaced its archive just then
            return read_bundle(self.bundle_folder(code))

    @abstractmethod
    def is_code_taken(self, code: str) -> bool:
        """By something that is not ours."""

    @abstractmethod
    def publish(self, problem: StoredProblem, bundle: Problem) -> None:
        """Puts the tests where the judges find them. The caller saves `problem` afterwards."""

    @abstractmethod
    def visible_problems(self, account: Account | None = None) -> QuerySet[StoredProblem]:
        """To the account, or else to everyone."""

    @abstractmethod
    def contested_problems(self) -> QuerySet[StoredProblem]:
        """Those in a contest that has not ended."""

    @abstractmethod
    def shared_answers(self, viewer: Account | None) -> Q:
        """The problems whose tests and references the host does not keep from the viewer."""

    @abstractmethod
    def shared_code(self, viewer: Account | None) -> Q:
        """The submissions whose code the host does not keep from the viewer, or else from the public."""

    # Accounts

    @abstractmethod
    def new_user(self, username: str) -> User: ...

    @abstractmethod
    def member_named(self, name: str) -> Account | None:
        """The account of someone who signed up with the host, made if need be."""

    @abstractmethod
    def new_token(self, account: Account) -> str:
        """It ends the old one."""

    @abstractmethod
    def has_second_factor(self, account: Account) -> bool: ...

    @abstractmethod
    def caller(self, request: HttpRequest, token: str) -> Account | None: ...

    # Submissions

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

    # Results

    @abstractmethod
    def pull(self, problems: Sequence[StoredProblem]) -> None:
        """Copies into our tables what the host knows about these problems. The scores are locked."""

    @abstractmethod
    def catch_up(self, problems: QuerySet[StoredProblem] | None = None) -> None:
        """Brings results and scores up to date before it returns; by default, those of all problems."""

    @abstractmethod
    def catch_up_soon(self) -> None:
        """As `catch_up`, as far as a web request can afford."""

    @abstractmethod
    def page(self, request: HttpRequest, title: str, body: str, status: int = 200) -> HttpResponse:
        """Puts finished HTML into the host's own page frame."""


@cache
def current_host() -> "Host":
    # Importing `dmoj` would tell nothing: the site and the judge both own that name.
    if apps.is_installed("judge"):
        return import_string("codearena_dmoj.hosts.site.host.SiteHost")()
    return import_string("codearena_dmoj.hosts.standalone.host.StandaloneHost")()
