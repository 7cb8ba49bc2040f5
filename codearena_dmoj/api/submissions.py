"""Reading submissions."""

from typing import Annotated, Any

from ninja import Query, Router
from pydantic import Field, field_validator

from codearena_dmoj.accounts.access import sight_of
from codearena_dmoj.accounts.seen_answers import WARNING, record_showing
from codearena_dmoj.analysis.lint_findings import explanation_of
from codearena_dmoj.api.auth import Request, reader
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.problems import visible_problem
from codearena_dmoj.api.requests import MAX_PAGE_SIZE, Paging
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.submissions.lookup import (
    MAX_ID,
    current_submissions,
    submission_numbered,
    summary_of,
    up_to_date,
)
from codearena_dmoj.submissions.outcomes import scores_of_groups, task_score
from codearena_dmoj.wire.inputs import Label, RunSetUp, SentTranscript
from codearena_dmoj.wire.replies import CaseOutcome, Page, SubmissionDetail, SubmissionSummary
from judge_executors.results import Verdict

router = Router(tags=["submissions"], auth=reader)

PRINTED = ("feedback", "output", "stderr")  # by the program, which could print its input


class SubmissionQuery(Paging, Filters):
    account: Label | None = None
    run: int | None = Field(None, ge=0, le=MAX_ID)
    verdict: Verdict | None = None
    counted: bool | None = None
    id: list[Annotated[int, Field(ge=0, le=MAX_ID)]] = Field([], max_length=MAX_PAGE_SIZE)

    @field_validator("verdict", mode="before")
    @classmethod
    def _any_letter_case(cls, value: object) -> object:
        return value.upper() if isinstance(value, str) else value


class AnyProblemQuery(SubmissionQuery):
    problem: Label | None = None


@router.get("submission", response=replying(Page[SubmissionSummary]))
def list_submissions(request: Request, query: Query[AnyProblemQuery]) -> dict[str, object]:
    """Oldest first. A list holds no code, and costs you nothing."""
    return _page(request, query, query.problem)


@router.get("problem/{pid}/submission", response=replying(Page[SubmissionSummary]))
def list_submissions_of_problem(
    request: Request, pid: str, query: Query[SubmissionQuery]
) -> dict[str, object]:
    """Oldest first. A list holds no code, and costs you nothing."""
    return _page(request, query, pid)


@router.get("submission/{int:sid}", response=replying(SubmissionDetail))
def get_submission(request: Request, sid: int, reveal: bool = False) -> SubmissionDetail:
    """By default it costs you nothing: you get verdicts and times, and the code if it is your own.

    `reveal=true` adds another's code, and output on hidden cases, where those are open.
    **Once you have seen either, your attempts at this problem do not count.**
    """
    submission, viewer = submission_numbered(sid, request.auth), request.auth
    sight = sight_of(viewer, submission, reveal)
    cases = [_case(case, number < sight.printed_cases) for number, case in enumerate(submission.cases)]

    detail = SubmissionDetail(**dict(summary_of(submission)), cases=cases, notice=None)
    detail.explanation = explanation_of(submission, sight.shows_code, sight.printed_cases)
    detail.task = task_score(submission, submission.problem, sight.shows_code)
    detail.groups = scores_of_groups(submission)
    detail.jury_message = submission.jury_message if sight.shows_jury_message else None
    if sight.shows_code:
        detail.source, detail.metadata, detail.job = (
            submission.source,
            submission.metadata,
            _transcript(submission),
        )
        detail.examples = [_case(example, True) for example in submission.examples]
    if sight.shows_message:
        detail.message = submission.message
    if sight.is_showing:
        record_showing(viewer, submission.problem)
        detail.notice = WARNING
    return detail


def _page(request: Request, query: SubmissionQuery, problem: str | None) -> dict[str, object]:
    lookups = {
        "problem": visible_problem(request, problem) if problem else None,
        "account__name__iexact": query.account,
        "run": query.run,
        "language": query.language,
        "verdict": query.verdict and query.verdict.value,
        "score__isnull": None if query.counted is None else not query.counted,
        "id__in": query.id or None,
    }
    submissions = current_submissions(request.auth).filter(
        problem__in=query.narrow(StoredProblem.objects.all()),
        **{lookup: value for lookup, value in lookups.items() if value is not None},
    )
    page = query.of(submissions.defer("source", "cases", "metadata", "message").order_by("id"))
    return {"items": list(map(summary_of, up_to_date(page, request.auth))), "count": submissions.count()}


def _case(case: dict[str, Any], shows_output: bool) -> CaseOutcome:
    return CaseOutcome(**case | {name: case.get(name, "") if shows_output else None for name in PRINTED})


def _transcript(submission: Submission) -> SentTranscript | None:
    if not hasattr(submission, "transcript"):
        return None
    sent = SentTranscript.model_validate(submission.transcript, from_attributes=True)
    sent.run = RunSetUp.model_validate(submission.run, from_attributes=True) if submission.run else None
    return sent
