"""What `import`, `evaluate` and `run` need of an arena, wherever it is."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from codearena_dmoj.errors import Refused
from codearena_dmoj.wire.inputs import NewSubmission, RunSetUp
from codearena_dmoj.wire.replies import ProblemSummary, ProblemVersion
from codearena_dmoj.wire.runs import Filed, OpenedRun, Outcome, Overshadowed, Posed
from judge_executors.problem import Problem
from problem_importers import Skipped


class AnyArena(Protocol):
    """Problems go by their ids, and accounts by their names. A model's account is made if need be."""

    is_local: bool

    # Problems

    def problems(self, dataset: str | None) -> list[ProblemSummary]:
        """All of them, if no data set is named. Raises `NotFound` for an unknown one."""

    def skips(self, dataset: str | None) -> Mapping[str, str]:
        """Why imports left problems out, by task id in lower case."""

    def questions(self, problems: Sequence[str], languages: Sequence[str]) -> Iterator[Posed]: ...

    def public_part(self, problem: str) -> Problem:
        """What may be run between turns."""

    # Importing

    def versions(self, dataset: str) -> Iterator[ProblemVersion]: ...

    def store(
        self, dataset: str, problem: Problem, source_hash: str, embargo_until: datetime.date | None
    ) -> None:
        """It replaces any problem of that name."""

    def change_problem(self, problem: str, **fields: object) -> None: ...

    def finish_import(self, dataset: str, skipped: Sequence[Skipped]) -> None: ...

    # Submissions

    def why_refused(self, account: str, problem: str, language: str) -> str | None:
        """As far as that can be known before a reply is paid for."""

    def submit(self, account: str, items: Sequence[NewSubmission]) -> list[int | Refused]:
        """Gives each one's id. Doing it again is harmless."""

    def judging(self, account: str) -> AbstractContextManager[Callable[[], None]]:
        """Gives a function that lets judging go on for a moment."""

    def wait(
        self, account: str, submissions: Sequence[int], before_timing: Callable[[], None] | None = None
    ) -> None:
        """Returns when they are judged, and on the board. It may tell when only times are still to come."""

    def outcomes(self, submissions: Sequence[int]) -> list[Outcome]: ...

    def open_run(self, account: str, set_up: RunSetUp, contents: str | None = None) -> OpenedRun:
        """Starts the run, or takes it up again."""

    def replace_others(self, run: OpenedRun, problems: Sequence[str]) -> int:
        """Voids the account's other samples for these problems, and says how many."""

    def overshadowed(self, run: OpenedRun) -> Overshadowed: ...

    def filed(self, run: OpenedRun) -> list[Filed]: ...
