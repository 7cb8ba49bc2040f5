"""What `run --url` and `evaluate --url` need, besides sending submissions with their transcripts."""

from ninja import Query, Router
from pydantic import Field, TypeAdapter

from codearena_dmoj.api.auth import Request, curator, generator
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.intake import account_for
from codearena_dmoj.api.problems import visible_problem
from codearena_dmoj.api.requests import Paging
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.errors import NotFound
from codearena_dmoj.models import Role, Run, StoredProblem
from codearena_dmoj.problems.lookup import posed, public_part_of, visible_problems
from codearena_dmoj.submissions import run_records, voids
from codearena_dmoj.submissions.intake import language_named, why_refused
from codearena_dmoj.submissions.lookup import MAX_ID
from codearena_dmoj.wire.inputs import Label
from codearena_dmoj.wire.replies import Page
from codearena_dmoj.wire.runs import (
    Filed,
    NewRun,
    OpenedRun,
    Overshadowed,
    Posed,
    PublicPart,
    Replacement,
    Voided,
)
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Problem

router = Router(tags=["runs"], auth=generator)


class QuestionQuery(Paging):
    dataset: Label | None = None
    problem: list[Label] = Field([], max_length=100, description="Only those with these ids.")
    language: list[Label] = Field(["python"], max_length=len(LANGUAGES))


@router.get("question", response=replying(Page[Posed]))
def list_questions(request: Request, query: Query[QuestionQuery]) -> dict[str, object]:
    """Each problem as a model is asked it, in those of the languages that it is offered in."""
    languages = list(map(language_named, query.language))
    problems = visible_problems(request.auth)
    if query.dataset:
        problems = problems.filter(dataset__iexact=query.dataset.strip())
    if query.problem:
        problems = problems.filter(code__in=query.problem)
    items = []
    for problem in query.of(problems.order_by("id")):
        items.append(asked := posed(problem, languages))
        for question in asked.questions:
            if cause := why_refused(request.auth, problem, question.language):
                asked.refusals[question.language] = cause
    return {"items": items, "count": problems.count()}


@router.get("question/{pid}/public", response=replying(PublicPart))
def get_public_part(request: Request, pid: str) -> PublicPart:
    """The examples or public tests, which `run --turns` runs between turns. It costs you nothing."""
    public = public_part_of(visible_problem(request, pid))
    return PublicPart(problem=TypeAdapter(Problem).dump_python(public, mode="json"))


@router.post("run", response=replying(OpenedRun))
def open_run(request: Request, body: NewRun) -> OpenedRun:
    """Starts a run, or finds the one with this set-up and judges again what the judge failed on."""
    return run_records.take_up(account_for(body.account, request.auth), body.run, body.contents)


@router.get("run/{int:rid}/job", response=replying(Page[Filed]))
def list_jobs(request: Request, rid: int, paging: Query[Paging]) -> dict[str, object]:
    """The samples of your own run, in the order of acceptance."""
    own = run_records.submissions_of(_own_run(request, rid))
    refresh(StoredProblem.objects.filter(id__in=own.filter(verdict=None).values("problem")))
    return {
        "items": list(run_records.filed(paging.of(run_records.with_token_counts(own)))),
        "count": own.count(),
    }


@router.get("run/{int:rid}/overshadowed", response=replying(Overshadowed))
def get_overshadowed(request: Request, rid: int) -> Overshadowed:
    """Where the board keeps an attempt of an earlier run."""
    return run_records.overshadowed(_own_run(request, rid))


@router.post("run/{int:rid}/replace", auth=curator, response=replying(Voided))
def replace_others(request: Request, rid: int, body: Replacement) -> Voided:
    """Voids the account's other samples for these problems, so that the run's count."""
    return Voided(count=voids.replace_others(_own_run(request, rid), body.problems))


def _own_run(request: Request, rid: int) -> Run:
    runs = Run.objects.all() if request.auth.has_role(Role.CURATOR) else request.auth.runs.all()
    if run := runs.filter(pk=min(rid, MAX_ID)).first():
        return run
    raise NotFound(f"You have no run {rid}.")
