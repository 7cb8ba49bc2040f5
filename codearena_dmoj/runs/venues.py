"""Where a run's problems come from and its replies go: this arena, or one that is reached over HTTP."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from pydantic import BaseModel, Field

from codearena_dmoj.client import inputs
from codearena_dmoj.llm.questions import Question
from codearena_dmoj.submissions.outcomes import Outcome
from judge_executors.problem import Problem


class NewRun(inputs.Input):
    account: inputs.Name | None = Field(None, description="A curator may name a model.")
    run: inputs.RunSetUp


class OpenedRun(BaseModel):
    id: int
    created_at: datetime.datetime  # with the id, it tells the runs of different arenas apart


class PublicPart(BaseModel):
    problem: dict[str, Any] = Field(
        description="As in a bundle's problem.yml, with its public cases in place."
    )


class Slot(NamedTuple):
    """A job's place in its run."""

    problem: str  # its id
    language: str
    sample: int


@dataclass(frozen=True)
class Posed:
    """A problem, and its question in each of the wanted languages that it is offered in."""

    problem: str
    task_id: str
    questions: list[Question]
    refusals: dict[str, str] = field(default_factory=dict)  # by language, such as for a missing compiler


@dataclass(frozen=True)
class Filed:
    """A job that the arena has accepted."""

    slot: Slot
    submission: int
    tokens: int
    outcome: Outcome


class Venue(Protocol):
    def problems(self, dataset: str | None, languages: Sequence[str], limit: int | None) -> list[Posed]:
        """The first problems that are offered in any of the languages."""

    def public_part(self, problem: str) -> Problem:
        """What may be run between turns."""

    def open(self, set_up: inputs.RunSetUp) -> OpenedRun:
        """Starts the run, or takes it up again."""

    def why_refused(self, problem: str, language: str) -> str | None:
        """As far as that can be known before a reply is paid for."""

    def filed(self) -> list[Filed]: ...

    def file(self, new: inputs.NewSubmission) -> None:
        """Doing it again is harmless. Raises `Refused`."""

    def judging(self) -> AbstractContextManager[Callable[[], None]]:
        """Gives a function that lets judging go on for a moment."""

    def finish(self) -> None:
        """Returns when all that was filed is judged, and on the board."""
