"""The site's own pages that give answers away. An embargo or a running contest closes them too."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path
from judge import models as site

from codearena_dmoj.accounts import access
from codearena_dmoj.accounts.authentication import signed_in_account
from codearena_dmoj.hosts.site.privacy import is_staff_of, is_staff_of_contest
from codearena_dmoj.hosts.site.stand_ins import sites_own, stand_in
from codearena_dmoj.models import Role, StoredProblem
from codearena_dmoj.pages.views import render_page


@stand_in
def submission_page(request: HttpRequest, submission: int | None = None) -> HttpResponse:
    number = request.GET.get("id", "") if submission is None else str(submission)
    try:
        theirs = site.Submission.objects.filter(id=int(number)).first()
    except ValueError:
        theirs = None
    # Whom the site refuses, it refuses in its own words.
    if not theirs or not theirs.can_see_detail(request.user):
        return sites_own(request)
    problem = _sealed(request, theirs.problem)
    if not problem or is_staff_of_contest(request.user, theirs.contest_object):
        return sites_own(request)
    if theirs.user.user_id != request.user.pk:
        return _refusal(request, problem)
    response = sites_own(request)
    if not theirs.contest_object:  # a contest has its own setting for this
        _hide_hidden_output(response, problem)
    return response


@stand_in
def editorial_page(request: HttpRequest, code: str) -> HttpResponse:
    theirs = site.Problem.objects.filter(code=code, solution__isnull=False).first()
    problem = theirs and theirs.is_accessible_by(request.user) and _sealed(request, theirs)
    return _refusal(request, problem) if problem else sites_own(request)


def _sealed(request: HttpRequest, theirs: site.Problem) -> StoredProblem | None:
    problem = access.sealed_problems().filter(site_id=theirs.pk).defer("statement").first()
    if not problem or is_staff_of(request.user, theirs):
        return None
    viewer = signed_in_account(request)
    return None if viewer and viewer.has_role(Role.CURATOR) else problem


def _hide_hidden_output(response: HttpResponse, problem: StoredProblem) -> None:
    """A program can print its input."""
    context: dict[str, Any] = getattr(response, "context_data", None) or {}
    for batch in context.get("batches", ()):
        for case in batch["cases"]:
            if case.case > problem.harmless_cases:
                case.output = case.feedback = ""


def _refusal(request: HttpRequest, problem: StoredProblem) -> HttpResponse:
    return render_page(request, "refusal", "Closed", {"cause": access.why_closed(problem)}, 403)


urlpatterns = [
    path("src/<int:submission>", submission_page),
    path("src/<int:submission>/raw", submission_page),
    path("submission/<int:submission>", submission_page),
    path("widgets/submission_testcases", submission_page),
    path("problem/<str:code>/editorial", editorial_page),
]
