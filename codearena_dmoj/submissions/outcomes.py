"""What a command reports about one sample."""

from dataclasses import dataclass

from django.db.models import QuerySet

from codearena_dmoj.client.replies import TaskScore
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.submissions.task_scores import task_score
from judge_executors.results import FAULTS
from scoring.beyond import beyond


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

    def as_dict(self) -> dict[str, object]:
        extras = ("cause", "beyond", "truncated", "held_out", "model")
        fields = {
            name: value for name, value in vars(self).items() if value is not None or name not in extras
        }
        task = fields.pop("task")
        return fields | (task.model_dump() if task else {})


def for_outcomes(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """Without the long columns that an outcome does not need."""
    of_job = ("transcript__prompt", "transcript__reply", "transcript__reasoning", "transcript__trajectory")
    return submissions.select_related("transcript").defer("source", "cases", "metadata", *of_job)


def outcome_of(submission: Submission, problem: StoredProblem) -> Outcome:
    is_fault = submission.verdict in FAULTS
    solved_in_ms = None
    if submission.is_solved and problem.reference_times_ms and submission.cpu_ms is not None:
        # As the references were timed: by one run, uncalibrated.
        solved_in_ms = sum(case.get("cpu_ms", 0) for case in submission.cases)
    return Outcome(
        task_id=problem.task_id,
        language=submission.language,
        verdict=submission.verdict,
        passed=submission.passed,
        total=submission.total,
        time_ms=submission.time_ms,
        failure=submission.failure or None,
        cause=_cause(submission.message) if is_fault else None,
        beyond=None if is_fault else beyond(solved_in_ms, problem.reference_times_ms),
        truncated=submission.transcript.is_truncated if hasattr(submission, "transcript") else None,
        held_out=problem.held_out or None,
        task=task_score(submission, problem, shows_output=True),
    )


def _cause(message: str) -> str:
    """Of the judge's traceback, only the last line. The submission keeps all of it."""
    if "Traceback (most recent call last)" in message:
        return "The judge failed: " + message.strip().rpartition("\n")[2]
    return message or "The judge failed."
