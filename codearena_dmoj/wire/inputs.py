"""What callers send. The server checks requests against these same types."""

import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.llm.replies import MAX_TURNS, Turn
from judge_executors.problem import Case, Checker, Group, JuryProgram, Limits, Reference, Script
from judge_executors.signature import Signature

MAX_BATCH_SIZE = 200


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


Text = Annotated[str, AfterValidator(storable_text)]
Label = Annotated[Text, Field(max_length=200)]
Name = Annotated[
    str, Field(min_length=1, max_length=128), BeforeValidator(_number_as_text), AfterValidator(storable_text)
]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Input(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Credentials(Input):
    username: Label = Field(description="The account's name, or its username on the site.")
    password: str = Field(max_length=4096)


class RunSetUp(Input):
    """One model, asked in one way, or one file of its samples."""

    name: Label = Field("", description="For a new run. It plays no part in telling runs apart.")
    key: Text | None = Field(None, max_length=64, description="An account's samples with one key are a run.")
    model: Label
    provider: Label = ""
    prompt_version: Text = Field("", max_length=100)
    settings: dict[str, Any] = {}


class SentTranscript(Input):
    """The model's reply from which the code was taken."""

    run: RunSetUp | None = Field(None, description="It stands in for the submission's own `run`.")
    sample: Count = 0
    prompt_version: Text = Field("", max_length=100)
    finish_reason: Text = Field("", max_length=40)
    is_truncated: bool = False
    prompt_tokens: Count | None = None
    completion_tokens: Count | None = None
    reasoning_tokens: Count | None = None
    latency_ms: float | None = None
    settings: dict[str, Any] = {}
    prompt: Text = ""
    reasoning: Text = ""
    reply: Text = ""
    trajectory: list[Turn] = Field([], max_length=MAX_TURNS, description="Each turn, in a run of several.")


class NewSubmission(Input):
    problem: Name = Field(description="Its id, or its task id if only one data set has that.")
    language: str = Field(examples=["python"])
    source: str
    metadata: dict[str, Any] = {}
    run: RunSetUp | None = Field(None, description="Samples with one set-up get pass rates of their own.")
    job: SentTranscript | None = None
    idempotency_key: str | None = Field(
        None,
        min_length=1,
        max_length=255,
        description="The same key and run again give the first submission.",
    )


class NewBatch(Input):
    account: Name | None = Field(None, description="A curator may name a model. It is made if need be.")
    items: list[NewSubmission] = Field(max_length=MAX_BATCH_SIZE)


class NewProblem(Input):
    model_config = ConfigDict(extra="forbid")

    dataset: Label = "custom"
    task_id: Name | None = Field(None, description="By default, it is made from the title.")
    title: str = ""
    statement: str = Field(min_length=1, description="Markdown.")
    kind: Literal["stdio", "function", "script"] = "stdio"
    cases: tuple[Case, ...] = Field((), description="Without any, it is a draft until it gets its first.")
    example_count: Count = Field(0, description="How many of the first cases are public examples.")
    checker: Checker = Checker()
    limits: Limits = Limits()
    points: float = Field(5, ge=0, le=1_000_000)
    url: str = ""
    difficulty: str = ""
    tags: tuple[str, ...] = ()
    date: datetime.date | None = None
    starter_code: str = ""
    references: tuple[Reference, ...] = ()
    signature: Signature | None = Field(None, description="Of a function problem.")
    script: Script | None = Field(None, description="Of a script problem.")
    interactor: JuryProgram | None = None
    input_validators: tuple[JuryProgram, ...] = ()
    groups: tuple[Group, ...] = ()
    input_file: str = ""
    output_file: str = ""
    embargo_until: datetime.date | None = None
    update: bool = Field(False, description="Replace a problem of this name that has another statement.")


class NewCases(Input):
    """Either `cases`, or one case as `input` and `output`."""

    model_config = ConfigDict(extra="forbid")

    cases: tuple[Case, ...] = ()
    input: str | None = None
    output: str | None = None

    @model_validator(mode="after")
    def _has_a_case(self) -> "NewCases":
        if (self.input is None) != (self.output is None) or not self.all():
            raise ValueError('give "cases", or an "input" and an "output"')
        return self

    def all(self) -> tuple[Case, ...]:
        return self.cases if self.input is None else (*self.cases, Case(self.input, self.output or ""))


class ProblemChange(Input):
    """Only the fields that are sent change."""

    model_config = ConfigDict(extra="forbid")

    embargo_until: datetime.date | None = Field(None, description="The day on which it opens. Null lifts it.")
    is_opened: bool = Field(False, description="Shows a task's hidden tests, and what a site keeps private.")
    held_out: Text = Field("", max_length=2000, description="Why it is not ranked. Empty ranks it.")
    is_curated: bool = Field(True, description="False lets later imports decide whether it is held out.")
    reference_times_ms: list[Annotated[float, Field(ge=0)]] = Field([], max_length=10_000)
