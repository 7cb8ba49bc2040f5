"""The list of submissions, and one of them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from pydantic import Field, field_validator

from codearena_dmoj.accounts import access
from codearena_dmoj.accounts.access import Sight, sight_of
from codearena_dmoj.analysis.lint_findings import explanation_of
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.models import Account, Submission
from codearena_dmoj.pages.cases import case_tables
from codearena_dmoj.pages.figures import VERDICTS
from codearena_dmoj.pages.forms import filter_form, menu
from codearena_dmoj.pages.highlighter import highlighted
from codearena_dmoj.pages.submission_lists import listed, newest_first
from codearena_dmoj.pages.views import has_paid, page_view, query_of, render_page, reveal
from codearena_dmoj.problems.lookup import problem_named, visible_problems
from codearena_dmoj.submissions.failures import LABELS
from codearena_dmoj.submissions.lookup import MAX_ID, submission_numbered
from codearena_dmoj.wire.inputs import Label
from codearena_dmoj.wire.replies import Explanation

ROWS_A_PAGE = 50


class SubmissionQuery(Filters):
    account: Label | None = None
    problem: Label | None = None
    verdict: Label | None = None
    failure: Label | None = None
    # Pages go by number, since counting is slow and new submissions would shift them.
    before: int | None = Field(None, ge=0, le=MAX_ID)

    @field_validator("verdict")
    @classmethod
    def _any_letter_case(cls, code: str | None) -> str | None:
        return code and code.upper()


@page_view()
def submissions_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query = query_of(request, SubmissionQuery)
    problem = problem_named(query.problem, visible_problems(viewer)) if query.problem else None
    lookups = {
        "account__in": query.account and Account.objects.filter(name__iexact=query.account),
        "problem": problem,
        "verdict": query.verdict,
        "failure": query.failure,
        "id__lt": query.before,
    }
    wanted = {lookup: value for lookup, value in lookups.items() if value is not None}
    page = listed(newest_first(viewer, query).filter(**wanted)[: ROWS_A_PAGE + 1], viewer)
    verdicts = {code: words for code, words in VERDICTS.items() if code != "SC"}
    menus = (
        menu("verdict", "Verdict", verdicts, query.verdict),
        menu("failure", "Failure", LABELS, query.failure),
    )
    context = (
        filter_form(query, *menus)
        | {
            "has_dates": query.since or query.until,  # the form is long enough
            "query": query,
            "problem": problem,
            "submissions": page[:ROWS_A_PAGE],
            "older_than": page[ROWS_A_PAGE - 1].pk if page[ROWS_A_PAGE:] else None,
        }
    )
    return render_page(request, "submissions", "Submissions", context)


@page_view(takes_post=True)
def submission_page(request: HttpRequest, viewer: Account | None, number: int) -> HttpResponse:
    submission = submission_numbered(number, viewer)
    problem = submission.problem
    most = sight_of(viewer, submission, wants_answers=True) if viewer else Sight()
    if request.method == "POST":
        return reveal(request, viewer, problem, most.is_showing)
    sight = sight_of(viewer, submission, has_paid(viewer, problem)) if viewer else Sight()
    explanation = explanation_of(submission, sight.shows_code, sight.printed_cases)
    context = case_tables(request, submission, sight) | {
        "viewer": viewer,
        "submission": submission,
        "problem": problem,
        "score": getattr(submission, "score", None) if submission.verdict else None,
        "explanation": explanation,
        "message": submission.message if sight.shows_message else "",
        "can_reveal": most.is_showing and not sight.is_showing,
        "closure": _why_no_code(submission, viewer) if viewer and not most.shows_code else None,
    }
    if sight.shows_code:
        context |= _code(submission, explanation)
    return render_page(request, "submission", f"Submission {submission.pk}", context)


def _code(submission: Submission, explanation: Explanation) -> dict[str, Any]:
    # A task's answer may be a diff or several files, whose lines are not those that the linter counted.
    links_lines = submission.problem.kind != "task"
    noted = {finding.line for finding in explanation.findings or [] if links_lines}
    lines = highlighted(submission.source, submission.language) if submission.source.strip() else []
    return {
        "shows_code": True,
        "lines": [(line, number in noted) for number, line in enumerate(lines, 1)],
        "links_lines": links_lines,
        "transcript": getattr(submission, "transcript", None),
    }


def _why_no_code(submission: Submission, viewer: Account) -> str:
    if submission.is_withheld:
        return "This result came from an export that withheld its code."
    return access.why_sealed(submission.problem) or "The site does not share this code with you."
