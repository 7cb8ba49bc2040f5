"""The curator's routes."""

import datetime
import tempfile
from pathlib import Path

from ninja import Query, Router
from pydantic import BaseModel, Field

from codearena_dmoj.accounts.access import visible_submissions
from codearena_dmoj.api.auth import Request, curator, generator
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.problems import ZIP, detail_of, visible_problem
from codearena_dmoj.api.requests import Paging
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import NotFound, TooLarge
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems import curation
from codearena_dmoj.problems.bundle_zip import MAX_UPLOAD_BYTES, unzipped
from codearena_dmoj.problems.curation import draft_named
from codearena_dmoj.problems.lookup import bundle_of, dataset_named, summary_of, visible_problems
from codearena_dmoj.problems.skips import note_skips, skips_in
from codearena_dmoj.problems.storage import versions_of
from codearena_dmoj.wire.inputs import Label, NewCases, NewProblem, ProblemChange
from codearena_dmoj.wire.replies import Page, ProblemDetail, ProblemSummary, ProblemVersion, Rejudged, Skip
from problem_importers import Skipped

router = Router(tags=["curating"], auth=curator)


class VersionQuery(Paging):
    dataset: Label


class SkipQuery(Paging):
    dataset: Label | None = None


class Skips(BaseModel):
    dataset: Label
    items: list[Skip] = Field(max_length=1000)


class Upload(BaseModel):
    dataset: Label = "bundle"
    update: bool = Field(False, description="Replace a problem of this name that has another statement.")
    embargo_until: datetime.date | None = None
    source_hash: str | None = Field(
        None, pattern="^[0-9a-f]{64}$", description="Of what it was made from. By default, of the bundle."
    )


@router.post("problem", response=replying(ProblemDetail))
def add_problem(request: Request, body: NewProblem) -> ProblemDetail:
    """Sending it again changes nothing. A changed problem under the same name replaces the old one."""
    return detail_of(*curation.add_problem(body, request.auth), request.auth)


@router.post("problem/{pid}/case", response=replying(ProblemDetail))
def add_cases(request: Request, pid: str, body: NewCases) -> ProblemDetail:
    """Adds those that it does not have yet, and judges its submissions again."""
    code = pid if draft_named(pid) else visible_problem(request, pid).code
    return detail_of(*curation.add_cases(code, body.all()), request.auth)


@router.patch("problem/{pid}", response=replying(ProblemDetail))
def change_problem(request: Request, pid: str, body: ProblemChange) -> ProblemDetail:
    """Sets or lifts an embargo, opens what is closed by default, or holds the problem out of the ranking."""
    problem = visible_problem(request, pid)
    curation.change_problems(
        StoredProblem.objects.filter(pk=problem.pk), **body.model_dump(exclude_unset=True)
    )
    problem.refresh_from_db()
    return detail_of(problem, bundle_of(problem), request.auth)


@router.post("problem/{pid}/rejudge", response=replying(Rejudged))
def rejudge_problem(request: Request, pid: str) -> Rejudged:
    submissions = visible_submissions(request.auth).filter(problem=visible_problem(request, pid))
    current_host().rejudge(submissions)
    return Rejudged(count=submissions.count())


@router.post("submission/{int:sid}/rejudge", response=replying(Rejudged))
def rejudge_submission(request: Request, sid: int) -> Rejudged:
    submissions = visible_submissions(request.auth).filter(pk=min(sid, 2**62))
    if not submissions.exists():
        raise NotFound(f"There is no submission {sid}.")
    current_host().rejudge(submissions)
    return Rejudged(count=1)


@router.get("bundle", response=replying(Page[ProblemVersion]))
def list_versions(request: Request, query: Query[VersionQuery]) -> dict[str, object]:
    """What a data set holds, so that an import sends only what differs."""
    problems = visible_problems(request.auth).filter(dataset=dataset_named(query.dataset))
    problems = problems.exclude(source_hash="").order_by("id")
    return {"items": list(versions_of(query.of(problems))), "count": problems.count()}


@router.get("skip", response=replying(Page[Skip]), auth=generator)
def list_skips(request: Request, query: Query[SkipQuery]) -> dict[str, object]:
    """The problems that imports left out, and why."""
    skips = skips_in(query.dataset)
    return {"items": list(query.of(skips.values("task_id", "reason"))), "count": skips.count()}


@router.post("skip", response=replying(Page[Skip]))
def add_skips(request: Request, body: Skips) -> dict[str, object]:
    """Notes what an import from another machine left out."""
    note_skips(dataset_named(body.dataset), (Skipped(each.task_id, each.reason) for each in body.items))
    return {"items": body.items, "count": len(body.items)}


@router.post(
    "bundle",
    response=replying(ProblemSummary),
    openapi_extra={"requestBody": {"content": ZIP, "required": True}},
)
def upload_bundle(request: Request, query: Query[Upload]) -> ProblemSummary:
    """Takes a zip file of one problem's bundle. Only its `problem.yml` and its case data are read."""
    with tempfile.NamedTemporaryFile() as file:
        while chunk := request.read(1 << 20):
            file.write(chunk)
            if file.tell() > MAX_UPLOAD_BYTES:
                raise TooLarge(f"The bundle is over the limit of {MAX_UPLOAD_BYTES >> 20} MB.")
        file.flush()
        bundle = unzipped(Path(file.name))
    embargo = query.model_dump(include={"embargo_until"}, exclude_none=True)
    problem = curation.add_bundle(
        query.dataset, bundle, request.auth, query.update, query.source_hash, **embargo
    )
    return summary_of(problem)
