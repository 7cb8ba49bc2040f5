"""Reading problems. Only the routes that say so cost the caller its later attempts."""

from django.db.models import Q
from django.http import HttpResponse
from ninja import Query, Router
from pydantic import Field

from codearena_dmoj.accounts import access
from codearena_dmoj.accounts.seen_answers import WARNING, has_seen_answers, record_showing
from codearena_dmoj.api.auth import Request, reader
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.requests import Paging
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.errors import Conflict, Forbidden
from codearena_dmoj.models import Account, StoredProblem
from codearena_dmoj.problems.bundle_zip import zipped
from codearena_dmoj.problems.curation import draft_named
from codearena_dmoj.problems.lookup import (
    bundle_of,
    offered_languages,
    problem_named,
    required_bundle,
    summary_of,
    visible_problems,
)
from codearena_dmoj.problems.site_cases import site_cases
from codearena_dmoj.problems.storage import as_curated
from codearena_dmoj.wire.inputs import Label
from codearena_dmoj.wire.replies import Answers, GroupOutline, Page, ProblemDetail, ProblemSummary
from judge_executors.large_cases import loaded
from judge_executors.problem import Case, Kind, Problem, Reference

router = Router(tags=["problems"], auth=reader)

ZIP = {"application/zip": {"schema": {"type": "string", "format": "binary"}}}


class ProblemQuery(Paging, Filters):
    language: None = Field(None, json_schema_extra={"include_in_schema": False})
    kind: Kind | None = None
    task_id: Label | None = None
    search: Label | None = Field(None, description="Only problems with this in their title or task id.")


@router.get("problem", response=replying(Page[ProblemSummary]))
def list_problems(request: Request, query: Query[ProblemQuery]) -> dict[str, object]:
    problems = query.narrow(visible_problems(request.auth))
    if query.kind:
        problems = problems.filter(kind=query.kind)
    if query.task_id:
        problems = problems.filter(task_id__iexact=query.task_id)
    if query.search:
        problems = problems.filter(Q(title__icontains=query.search) | Q(task_id__icontains=query.search))
    page = query.of(problems.defer("statement").order_by("id"))
    return {"items": list(map(summary_of, page)), "count": problems.count()}


@router.get("problem/{pid}", response=replying(ProblemDetail))
def get_problem(request: Request, pid: str) -> ProblemDetail:
    """The statement and the public examples."""
    if draft := draft_named(pid):
        return detail_of(*draft, request.auth)
    problem = visible_problem(request, pid)
    return detail_of(problem, bundle_of(problem), request.auth)


@router.get("problem/{pid}/case", response=replying(Answers[Case]))
def list_cases(request: Request, pid: str, paging: Query[Paging]) -> dict[str, object]:
    """All test cases. **Once you have seen a hidden one, your attempts at this problem do not count.**"""
    problem = _with_open_tests(request, pid)
    cases = site_cases(problem) if problem.is_enrolled else required_bundle(problem).cases
    page = list(map(loaded, paging.of(cases)))
    has_hidden = bool(page) and paging.offset + len(page) > problem.example_count
    return {"items": page, "count": len(cases), "notice": _notice(request, problem, has_hidden)}


@router.get("problem/{pid}/reference", response=replying(Answers[Reference]))
def list_references(request: Request, pid: str, paging: Query[Paging]) -> dict[str, object]:
    """The data set's solutions. **Once you have seen one, your attempts at this problem do not count.**"""
    problem = visible_problem(request, pid)
    if not access.may_see_references(request.auth, problem):
        raise Forbidden(access.why_closed(problem))
    bundle = bundle_of(problem)
    references = bundle.references if bundle else ()
    page = list(paging.of(references))
    return {"items": page, "count": len(references), "notice": _notice(request, problem, bool(page))}


@router.get(
    "problem/{pid}/bundle", response=replying(None), openapi_extra={"responses": {200: {"content": ZIP}}}
)
def get_bundle(request: Request, pid: str) -> HttpResponse:
    """The whole problem, as a zip file. **After this, your attempts at this problem do not count.**"""
    problem = _with_open_tests(request, pid)
    content = zipped(as_curated(required_bundle(problem), problem))
    record_showing(request.auth, problem)
    return HttpResponse(content, "application/zip", headers={"CodeArena-Notice": WARNING})


def visible_problem(request: Request, name: str) -> StoredProblem:
    if draft_named(name):
        raise Conflict(f"{name} is a draft: it has no cases yet.")
    return problem_named(name, visible_problems(request.auth))


def detail_of(problem: StoredProblem, bundle: Problem | None, viewer: Account) -> ProblemDetail:
    detail = ProblemDetail(
        **dict(summary_of(problem)),
        url=problem.url,
        statement=problem.statement,
        languages=offered_languages(bundle),
        embargo_until=access.embargo_end(problem) if problem.pk else problem.embargo_until,
        is_opened=problem.is_opened,
        are_tests_open=access.may_see_tests(viewer, problem),
        has_seen_answers=has_seen_answers(viewer, problem),
    )
    if bundle:
        detail.starter_code, detail.signature = bundle.starter_code, bundle.signature
        detail.entry_point = bundle.script.entry_point if bundle.script else None
        detail.limits, detail.examples = bundle.limits, list(map(loaded, bundle.examples))
        detail.is_interactive = bool(bundle.interactor)
        detail.input_file, detail.output_file = bundle.input_file, bundle.output_file
        detail.groups = [GroupOutline.model_validate(each, from_attributes=True) for each in bundle.groups]
    if bundle and bundle.task:
        detail.starter_files, detail.public_tests = bundle.task.starter, bundle.task.public
    return detail


def _with_open_tests(request: Request, pid: str) -> StoredProblem:
    problem = visible_problem(request, pid)
    if not access.may_see_tests(request.auth, problem):
        raise Forbidden(access.why_closed(problem))
    return problem


def _notice(request: Request, problem: StoredProblem, shows_answers: bool) -> str | None:
    if not shows_answers:
        return None
    record_showing(request.auth, problem)
    return WARNING
