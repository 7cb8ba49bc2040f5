"""Finding the submissions that a viewer may see, with scores that follow from their verdicts."""

from django.db.models import QuerySet

from codearena_dmoj.accounts import access
from codearena_dmoj.board.refresh import make_current, refresh
from codearena_dmoj.errors import NotFound
from codearena_dmoj.models import Account, StoredProblem, Submission, TimeState
from codearena_dmoj.wire.replies import SubmissionSummary

MAX_ID = 2**62


def current_submissions(viewer: Account | None) -> QuerySet[Submission]:
    """For lists, whose filters read verdicts and scores."""
    make_current()
    return access.visible_submissions(viewer)


def submission_numbered(number: int, viewer: Account | None) -> Submission:
    found = up_to_date(access.visible_submissions(viewer).filter(pk=min(number, MAX_ID)), viewer)
    if not found:
        raise NotFound(f"There is no submission {number}.")
    return found[0]


def up_to_date(submissions: QuerySet[Submission], viewer: Account | None) -> list[Submission]:
    """With scores that follow from their verdicts. A stranger starts only a bounded share of that work."""
    rows = submissions.select_related("account", "problem", "score").defer("problem__statement")
    if not viewer:
        make_current()
        return list(rows)
    for _ in range(2):  # a verdict may arrive just after the scores were brought up to date
        before = list(submissions.values_list("id", "verdict", "problem"))
        refresh(StoredProblem.objects.filter(id__in={problem for *_, problem in before}))
        found = list(rows.all())
        if before == [(each.pk, each.verdict, each.problem_id) for each in found]:
            break
    return found


def summary_of(submission: Submission) -> SubmissionSummary:
    copied = ("id", "language", "created_at", "verdict", "passed", "total", "time_ms", "cpu_ms", "memory_kb")
    return SubmissionSummary(
        **{name: getattr(submission, name) for name in copied},
        is_time_final=submission.time_state != TimeState.QUEUED,
        time_method=submission.time_method,
        judge=submission.judge,
        runtime=submission.runtime,
        passed_in_a_row=submission.passed_in_a_row,
        partial_score=submission.partial_score,
        account=submission.account.name,
        run=submission.run_id,
        problem=submission.problem.code,
        task_id=submission.problem.task_id,
        failure=submission.failure or None,
        counted=bool(submission.verdict) and hasattr(submission, "score"),
        not_counted=submission.not_counted or None,
    )
