"""DMOJ's API v2, as far as the paper authors' client (PyPI `codearena`) calls it.

A stock site has the routes that read. Both hosts get the one that submits.
"""

import math
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from ninja import Query, Router
from pydantic import BaseModel, Field

from codearena_dmoj.accounts.access import visible_submissions
from codearena_dmoj.api.auth import Request, generator, reader
from codearena_dmoj.api.problems import visible_problem
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import NotFound
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.problems.lookup import bundle_of, offered_languages, visible_problems
from codearena_dmoj.submissions.intake import receive_one
from codearena_dmoj.submissions.lookup import MAX_ID, submission_numbered
from codearena_dmoj.wire.inputs import Label, Name, NewSubmission
from judge_executors.languages import LANGUAGES, language_of_site_key

PAGE_SIZE = 1000  # DMOJ's
Reply = dict[str, Any]

submitting = Router(auth=generator)
reading = Router(auth=reader)


class Form(BaseModel):
    problem_code: Name
    language: str
    source: str


class ProblemFilters(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000)
    code: list[Label] = []
    group: list[Label] = []
    search: Label = ""


class SubmissionFilters(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000)
    user: Label = ""
    problem: Label = ""
    id: list[int] = []
    language: list[Label] = []
    result: list[Label] = []


@submitting.post("submission", include_in_schema=False)
def submit_v2(request: Request, body: Form) -> Reply:
    new = NewSubmission(problem=body.problem_code, language=body.language, source=body.source)
    submission = receive_one(new, request.auth, request.auth)
    # The one that `v2/submission/<id>` takes.
    number = submission.site_id if current_host().has_api_v2 else submission.pk
    return _envelope(request, object=_submission(submission) | {"id": number}) | {
        "status": "success",
        "submission_id": number,
    }


@reading.get("problems", include_in_schema=False)
def list_problems_v2(request: Request, query: Query[ProblemFilters]) -> Reply:
    lookups = {"code__in": query.code, "dataset__in": query.group, "title__icontains": query.search}
    problems = visible_problems(request.auth).defer("statement")
    return _page(request, problems.filter(**_given(lookups)), query.page, _problem)


@reading.get("problem/{code}", include_in_schema=False)
def get_problem_v2(request: Request, code: str) -> Reply:
    problem = visible_problem(request, code)
    bundle = bundle_of(problem)
    details = {
        "description": problem.statement,
        "time_limit": bundle and bundle.limits.cpu_seconds,
        "memory_limit": bundle and bundle.limits.memory_kb,
        "languages": [_key(name) for name in offered_languages(bundle)],
        "short_circuit": False,
        **{name: [] for name in ("authors", "language_resource_limits", "organizations")},
    }
    return _envelope(request, object=_problem(problem) | details)


@reading.get("submissions", include_in_schema=False)
def list_submissions_v2(request: Request, query: Query[SubmissionFilters]) -> Reply:
    lookups = {
        "account__name__iexact": query.user,
        "problem__code": query.problem,
        "id__in": [number if 0 < number < MAX_ID else 0 for number in query.id],
        "language__in": [
            found.name if (found := language_of_site_key(key)) else key for key in query.language
        ],
        "verdict__in": query.result,
    }
    submissions = visible_submissions(request.auth).select_related("account", "problem")
    submissions = submissions.defer("source", "cases", "metadata", "message", "problem__statement")
    return _page(request, submissions.filter(**_given(lookups)), query.page, _submission)


@reading.get("submission/{int:sid}", include_in_schema=False)
def get_submission_v2(request: Request, sid: int) -> Reply:
    submission = submission_numbered(sid, request.auth)
    verdict = submission.verdict
    details = {
        "status": verdict if verdict in ("CE", "IE", "AB") else "D" if verdict else "QU",
        "case_points": submission.passed or 0,
        "case_total": submission.total or 0,
        "cases": [_case(number, case) for number, case in enumerate(submission.cases, 1)],
    }
    return _envelope(request, object=_submission(submission) | details)


def _given(lookups: dict[str, Any]) -> dict[str, Any]:
    return {lookup: value for lookup, value in lookups.items() if value}


def _envelope(request: Request, **data: Any) -> Reply:
    method = str(request.method).lower()
    return {"api_version": "2.0", "method": method, "fetched": timezone.now().isoformat(), "data": data}


def _page(request: Request, rows: QuerySet[Any], number: int, describe: Callable[[Any], Reply]) -> Reply:
    total = rows.count()
    pages = max(1, math.ceil(total / PAGE_SIZE))
    if number > pages:
        raise NotFound(f"There is no page {number}.")
    objects = list(map(describe, rows.order_by("id")[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]))
    return _envelope(
        request,
        objects=objects,
        current_object_count=len(objects),
        objects_per_page=PAGE_SIZE,
        page_index=number,
        has_more=number < pages,
        total_objects=total,
        total_pages=pages,
    )


def _problem(problem: StoredProblem) -> Reply:
    return {
        "code": problem.code,
        "name": problem.title,
        "types": problem.tags,
        "group": problem.dataset,
        "points": problem.points,
        "partial": False,
        "is_organization_private": False,
        "is_public": True,
    }


def _submission(submission: Submission) -> Reply:
    return {
        "id": submission.pk,
        "problem": submission.problem.code,
        "user": submission.account.name,
        "date": submission.created_at.isoformat(),
        "language": _key(submission.language),
        "time": submission.time_ms and submission.time_ms / 1000,
        "memory": submission.memory_kb,
        "points": submission.problem.points * bool(submission.is_solved) if submission.verdict else None,
        "result": submission.verdict,
        "contest": None,
    }


def _case(number: int, case: dict[str, Any]) -> Reply:
    return {
        "type": "case",
        "case_id": number,
        "status": case["verdict"],
        "time": case.get("cpu_ms", 0) / 1000,
        "memory": case.get("memory_kb", 0),
        "points": int(case["verdict"] == "AC"),
        "total": 1,
    }


def _key(language: str) -> str:
    return LANGUAGES[language].site_keys[0] if language in LANGUAGES else language.upper()
