"""The list of submissions, and one of them."""

from itertools import product
from typing import Any, Literal

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from pydantic import Field, field_validator

from codearena_dmoj.accounts import access
from codearena_dmoj.accounts.access import Sight, sight_of
from codearena_dmoj.analysis.lint_findings import explanation_of
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.models import Account, Submission
from codearena_dmoj.pages.cases import case_tables
from codearena_dmoj.pages.figures import VERDICTS
from codearena_dmoj.pages.filter_menus import Findable, filter_form, findable_in
from codearena_dmoj.pages.forms import Menu, menu
from codearena_dmoj.pages.growth import growth_of
from codearena_dmoj.pages.highlighter import highlighted
from codearena_dmoj.pages.lagging import lagging
from codearena_dmoj.pages.submission_lists import listed, newest_first
from codearena_dmoj.pages.views import has_paid, page_view, query_of, render_page, reveal
from codearena_dmoj.problems.lookup import problem_named, visible_problems
from codearena_dmoj.submissions.failures import LABELS
from codearena_dmoj.submissions.lookup import MAX_ID, submission_numbered
from codearena_dmoj.submissions.outcomes import scores_of_groups
from codearena_dmoj.submissions.run_names import run_named, visible_runs
from codearena_dmoj.wire.inputs import Label
from codearena_dmoj.wire.replies import Explanation

ROWS_A_PAGE = 50
Outcomes = set[tuple[str | None, str]]  # pairs of a verdict and a failure
Offer = tuple[list[Findable] | None, Outcomes]  # what the menus have; None for the board's


class SubmissionQuery(Filters):
    account: Label | None = None
    problem: Label | None = None
    run: Label | None = None
    only: Literal["attempts"] | None = None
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
    run = run_named(query.run, visible_runs(viewer)) if query.run else None
    account = run.account if run else None
    if query.account:  # an unknown name finds nothing, as does one that a site hides
        account = Account.objects.filter(name__iexact=query.account).first() or Account(pk=0)
    whose = _given(account=account, problem=problem, run=run)
    found = newest_first(viewer, query).filter(**whose)
    if query.only:  # just those that a report counts
        found = found.filter(Exists(Scope(account).attempts().filter(pk=OuterRef("pk"))))
    wanted = found.filter(**_given(verdict=query.verdict, failure=query.failure))
    page = listed(wanted.filter(**_given(id__lt=query.before))[: ROWS_A_PAGE + 1], viewer)

    context = (
        _filter_form(query, viewer, whose, found)
        | {
            "query": query,
            "problem": problem,
            "run": run,
            "count": wanted.count() if whose else None,  # of all, it would be slow
            "submissions": page[:ROWS_A_PAGE],
            "older_than": page[ROWS_A_PAGE - 1].pk if page[ROWS_A_PAGE:] else None,
        }
    )
    return render_page(request, "submissions", "Submissions", context)


def _given(**lookups: object) -> dict[str, object]:
    return {lookup: value for lookup, value in lookups.items() if value is not None}


def _filter_form(
    query: SubmissionQuery, viewer: Account | None, whose: dict[str, object], found: QuerySet[Submission]
) -> dict[str, Any]:
    def offered() -> Offer:
        among = findable_in(access.visible_submissions(viewer).filter(**whose))
        return among, set(found.order_by().values_list("verdict", "failure").distinct())

    name = "outcomes", viewer and viewer.pk, query.model_dump(exclude={"verdict", "failure", "before"})
    anything: Offer = None, set(product(VERDICTS.keys() - {"SC"}, LABELS))
    among, outcomes = lagging(name, offered, Submission.objects.filter(**whose), meanwhile=anything)
    return filter_form(query, *_menus(query, outcomes), among=among)


def _menus(query: SubmissionQuery, outcomes: Outcomes) -> list[Menu]:
    verdicts = {verdict for verdict, failure in outcomes if query.failure in (None, failure)} | {
        query.verdict
    }
    failures = {failure for verdict, failure in outcomes if query.verdict in (None, verdict)} | {
        query.failure
    }
    return [
        menu(
            "verdict",
            "Verdict",
            {code: VERDICTS[code] for code in VERDICTS if code in verdicts},
            query.verdict,
        ),
        menu(
            "failure", "Failure", {name: LABELS[name] for name in LABELS if name in failures}, query.failure
        ),
        menu("only", "Only", {"attempts": "Those in the figures"}, query.only),
    ]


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
        "growth": growth_of(submission, viewer),
        "explanation": explanation,
        "message": submission.message if sight.shows_message else "",
        "groups": scores_of_groups(submission),
        "jury_message": submission.jury_message if sight.shows_jury_message else "",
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
