"""What the arena sends back. The server builds its replies from these same types."""

import datetime
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from codearena_dmoj.wire.inputs import SentTranscript
from judge_executors.groups import GroupScore
from judge_executors.problem import Case, Kind, Limits
from judge_executors.signature import Signature

Item = TypeVar("Item")


class Cause(BaseModel):
    code: int = Field(description="The HTTP status.")
    message: str


class Error(BaseModel):
    status: Literal["error"]
    error: Cause


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    count: int = Field(description="Of all pages together.")


class Answers(Page[Item], Generic[Item]):
    notice: str | None = Field(description="Set if seeing this stops your later attempts from counting.")


class Token(BaseModel):
    token: str


class ProblemSummary(BaseModel):
    id: str
    task_id: str
    dataset: str
    kind: Kind
    title: str
    difficulty: str
    tags: list[str]
    date: datetime.date | None
    points: float
    case_count: int
    base_case_count: int = Field(0, description="The first cases, if the rest are EvalPlus's extra ones.")
    held_out: str = Field(description="Why it is not ranked. Empty if it is.")
    is_curated: bool = Field(description="Whether a curator held it out or released it.")
    reference_times_ms: list[float]


class Skip(BaseModel):
    """A problem that an import left out."""

    task_id: str
    reason: str


class GroupOutline(BaseModel):
    name: str
    case_count: int
    points: float
    needs: list[str]


class ProblemDetail(ProblemSummary):
    url: str
    statement: str
    languages: list[str] = Field(description="Those that it suits. The arena may lack some compilers.")
    starter_code: str = ""
    signature: Signature | None = Field(None, description="Of a function problem.")
    entry_point: str | None = Field(None, description="Of a script problem.")
    starter_files: dict[str, str] = Field({}, description="Of a task, by their paths.")
    public_tests: dict[str, str] = Field({}, description="Of a task, by their paths.")
    is_interactive: bool = False
    input_file: str = Field("", description="What a program reads, if not its standard input.")
    output_file: str = Field("", description="What it writes, if not its standard output.")
    groups: list[GroupOutline] = []
    limits: Limits | None = Field(None, description="Null if the arena has no bundle for it.")
    examples: list[Case] = []
    embargo_until: datetime.date | None
    is_opened: bool
    are_tests_open: bool = Field(description="To you.")
    has_seen_answers: bool = Field(description="If so, your new attempts at it do not count.")


class ProblemVersion(BaseModel):
    """What an import needs to know of a stored problem."""

    id: str
    task_id: str
    source_hash: str
    statement_hash: str
    kind: Kind
    title: str
    base_case_count: int


class Rejudged(BaseModel):
    count: int


class SubmissionSummary(BaseModel):
    id: int
    account: str
    run: int | None = None
    problem: str
    task_id: str
    language: str
    created_at: datetime.datetime
    verdict: str | None = Field(description="Null until it is judged.")
    passed: int | None
    passed_in_a_row: int | None = Field(None, description="From the first case on.")
    total: int | None
    partial_score: float | None = Field(
        None, description="From 0 to 1, where the problem's groups have points."
    )
    time_ms: float | None = Field(description="CPU time, or wall time where a site's judge gave no other.")
    cpu_ms: float | None
    is_time_final: bool = Field(True, description="False while it waits to be run again for a stable time.")
    time_method: str = Field("", description="Only times of one method are ranked against each other.")
    judge: str = Field("", description="The machine that took its time.")
    runtime: str = Field("", description="The versions of Python and its libraries that ran it.")
    memory_kb: int | None
    failure: str | None
    counted: bool = Field(description="Whether it is the account's attempt on the overall board.")
    not_counted: str | None = Field(description="Why it is no attempt at all, if it is not.")

    @property
    def is_done(self) -> bool:
        return bool(self.verdict) and self.is_time_final


class CaseOutcome(BaseModel):
    verdict: str
    cpu_ms: float | None = None
    wall_ms: float | None = None
    memory_kb: int | None = None
    feedback: str | None = None
    output: str | None = None
    stderr: str | None = None
    share: float = Field(
        0, description="Of its points, that a checker gave for an answer that is partly right."
    )


class LintFinding(BaseModel):
    rule: str
    severity: str = Field(description="error, warning or style.")
    line: int
    message: str | None


class Explanation(BaseModel):
    """Why it failed, and what the linter says."""

    exception: str | None = Field(description="Its type, if the failure is `exception`.")
    case: int | None = Field(description="The case that shows the failure, counted from 1.")
    evidence: str | None
    linter: str | None
    lint_status: Literal["not analysed", "clean", "flagged"]
    lint_cause: str | None = Field(description="Why the linter could not analyse it.")
    findings: list[LintFinding] | None


class TaskTestOutcome(BaseModel):
    name: str | None = Field(description="Null for a hidden test, as are its output and error.")
    category: str
    weight: int
    verdict: str
    time_ms: float
    output: str | None
    error: str | None


class TaskScore(BaseModel):
    score: int = Field(description="The weights of the tests that passed.")
    max_score: int
    public_passed: int
    public_total: int
    hidden_passed: int
    hidden_total: int
    tests: list[TaskTestOutcome]


class SubmissionDetail(SubmissionSummary):
    """What you may not see, or did not ask to, is null."""

    cases: list[CaseOutcome]
    examples: list[CaseOutcome] | None = Field(
        None,
        description="Of a failure whose cases cannot show them. They come with the code.",
    )
    source: str | None = None
    message: str | None = Field(None, description="The compiler's output, or the cause of a judge's fault.")
    metadata: dict[str, Any] | None = None
    job: SentTranscript | None = None
    explanation: Explanation | None = None
    groups: list[GroupScore] = Field([], description="Where the problem's groups have points.")
    jury_message: str | None = Field(None, description="For curators: what a checker said as it failed.")
    task: TaskScore | None = Field(None, description="Of a judged answer to a task.")
    notice: str | None = Field(description="Set if seeing this stops your later attempts from counting.")


class Receipt(BaseModel):
    """What became of one item of a batch: one of the two is null."""

    submission: SubmissionSummary | None = None
    error: Cause | None = None
