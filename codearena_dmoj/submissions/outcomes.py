"""What is reported about one judged sample."""

from django.db.models import QuerySet

from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.submissions.results import case_result
from codearena_dmoj.wire.replies import TaskScore, TaskTestOutcome
from codearena_dmoj.wire.runs import Outcome, passes_base
from judge_executors.groups import GroupScore, group_scores
from judge_executors.results import FAULTS, Result, Verdict
from judge_executors.tasks import summarise
from scoring.beyond import beyond


def for_outcomes(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """Without the long columns that an outcome does not need."""
    of_transcript = (
        "transcript__prompt",
        "transcript__reply",
        "transcript__reasoning",
        "transcript__trajectory",
    )
    return submissions.select_related("transcript", "problem").defer(
        "problem__statement", "source", "cases", "metadata", *of_transcript
    )


def outcome_of(submission: Submission) -> Outcome:
    problem, is_fault = submission.problem, submission.verdict in FAULTS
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
        dataset=problem.dataset,
        submission=submission.pk,
        run=submission.run_id,
        partial_score=submission.partial_score,
        passed_base=passes_base(submission.verdict, submission.passed_in_a_row, problem.base_case_count),
        not_counted=submission.not_counted or None,
    )


def _cause(message: str) -> str:
    """Of the judge's traceback, only the last line. The submission keeps all of it."""
    if "Traceback (most recent call last)" in message:
        return "The judge failed: " + message.strip().rpartition("\n")[2]
    return message or "The judge failed."


def scores_of_groups(submission: Submission) -> list[GroupScore]:
    bundle = None if submission.partial_score is None else bundle_of(submission.problem)
    return group_scores(bundle, list(map(case_result, submission.cases))) if bundle else []


def task_score(submission: Submission, problem: StoredProblem, shows_output: bool) -> TaskScore | None:
    """None unless it is a judged answer to a task. Public tests run apart, so their output is harmless."""
    if problem.kind != "task" or submission.verdict in (None, *FAULTS):
        return None
    bundle = bundle_of(problem)
    if not bundle or len(submission.cases) not in (0, len(bundle.cases)):  # a site may stop early
        return None
    summary = summarise(
        bundle, Result(Verdict(submission.verdict), tuple(map(case_result, submission.cases)))
    )
    tests = [
        TaskTestOutcome(
            **vars(test) | ({} if shows_output and test.name else {"output": None, "error": None})
        )
        for test in summary.tests
    ]
    return TaskScore.model_validate(vars(summary) | {"tests": tests})
