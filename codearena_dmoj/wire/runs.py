"""What `evaluate` and `run` exchange with an arena."""

import datetime
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from codearena_dmoj.llm.questions import Question
from codearena_dmoj.wire import inputs
from codearena_dmoj.wire.replies import TaskScore


class NewRun(inputs.Input):
    account: inputs.Name | None = Field(None, description="A curator may name a model.")
    run: inputs.RunSetUp
    contents: str | None = Field(
        None, max_length=64, description="Finds a file's run among those that an upgrade sorted out."
    )


class Replacement(inputs.Input):
    problems: list[inputs.Label] = Field(max_length=500)


class OpenedRun(BaseModel):
    id: int
    label: str  # as users name it
    created_at: datetime.datetime  # with the id, it tells the runs of different arenas apart


class Voided(BaseModel):
    count: int


class Overshadowed(BaseModel):
    """Problems on which the board keeps an attempt that came before the run's."""

    problems: int
    by: list[str] = Field(description="The runs of those attempts.")


class PublicPart(BaseModel):
    problem: dict[str, Any] = Field(
        description="As in a bundle's problem.yml, with its public cases in place."
    )


class Slot(NamedTuple):
    """A sample's place in its run."""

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
class Outcome:
    task_id: str
    language: str
    verdict: str | None = None
    passed: int | None = None
    total: int | None = None
    time_ms: float | None = None
    failure: str | None = None
    cause: str | None = None  # why it was not judged, or what the judge's fault was
    beyond: float | None = None  # Mercury's score, where the references were timed
    truncated: bool | None = None  # whether the reply was cut off, if there was one
    held_out: str | None = None  # why its problem is, if it is
    model: str | None = None  # in a run, which may have several
    task: TaskScore | None = None
    dataset: str | None = None
    submission: int | None = None
    run: int | None = None
    partial_score: float | None = None
    passed_base: bool | None = None  # where the tests are a data set's own and EvalPlus's extra ones
    not_counted: str | None = None  # why it is no attempt, if it is judged and yet is none

    def as_dict(self) -> dict[str, object]:
        always = ("verdict", "passed", "total", "time_ms", "failure")
        fields = {name: value for name, value in vars(self).items() if value is not None or name in always}
        task = fields.pop("task", None)
        return fields | (task.model_dump() if task else {})


def passes_base(verdict: str | None, passed_in_a_row: int | None, base_case_count: int) -> bool | None:
    return verdict == "AC" or (passed_in_a_row or 0) >= base_case_count if base_case_count else None


@dataclass(frozen=True)
class Filed:
    """A sample of a run that the arena has accepted."""

    slot: Slot
    submission: int
    tokens: int
    outcome: Outcome
