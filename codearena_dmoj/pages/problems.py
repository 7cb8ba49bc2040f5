"""Problems: the list, a statement, and the answers."""

import base64
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import slugify

from codearena_dmoj.accounts import access
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.problem_scores import worths
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.errors import NotFound
from codearena_dmoj.models import Account, Score, StoredProblem
from codearena_dmoj.pages.figures import histogram
from codearena_dmoj.pages.filter_menus import filter_form, findable
from codearena_dmoj.pages.highlighter import highlighted
from codearena_dmoj.pages.statements import opening_words, statement_html
from codearena_dmoj.pages.views import has_paid, page_of, page_view, query_of, render_page, reveal
from codearena_dmoj.problems.lookup import bundle_of, offered_languages, problem_named, visible_problems
from codearena_dmoj.problems.site_cases import site_cases
from codearena_dmoj.wire.inputs import Label
from judge_executors.case_texts import CaseTexts, texts_of
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Case, KnownWrong, Problem, Reference

FASTEST_SHOWN = 10
IMAGE_TYPES = {"jpg": "jpeg", "svg": "svg+xml"}


class ProblemQuery(Filters):
    search: Label | None = None


@page_view()
def problems_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query, visible = query_of(request, ProblemQuery), visible_problems(viewer)
    problems = query.narrow(visible)
    for word in (query.search or "").split():
        is_named = Q(title__icontains=word) | Q(task_id__icontains=word) | Q(code__iexact=word)
        problems = problems.filter(is_named | Q(statement__icontains=word))
    page = page_of(request, problems.order_by("id"))
    rows = zip(page, map(_subtitle, page), worths(page), strict=True)
    context = filter_form(query, among=findable(visible))
    context |= {"search": query.search or "", "page": page, "rows": rows}
    return render_page(request, "problems", "Problems", context)


@page_view()
def problem_page(request: HttpRequest, viewer: Account | None, code: str) -> HttpResponse:
    problem = _problem(code, viewer)
    bundle = bundle_of(problem)
    offered = offered_languages(bundle)
    # A task's statement has its files.
    starter = bundle.starter_code if bundle and problem.kind != "task" else ""
    names = bundle.figures if bundle else {}
    figures = {name: reverse("codearena:figure", args=[problem.code, name]) for name in names}
    is_markdown = problem.kind == "task" or bool(bundle and bundle.groups)
    statement = statement_html(problem.statement, not is_markdown, figures)
    worth = worths([problem])[0]  # first, as it makes the scores current
    context = _solvers(problem) | {
        "statement": None if problem.is_enrolled else statement,
        "starter": None if starter.strip() in problem.statement else highlighted(starter, "python"),
        "worth": worth,
        "limits": bundle and bundle.limits,
        "checker_evidence": bundle and bundle.checker.evidence,
        "languages": ["All"]
        if len(offered) == len(LANGUAGES)
        else [LANGUAGES[name].label for name in offered],
        "source_url": problem.url if problem.url.startswith(("https://", "http://")) else "",
    }
    return _render(request, viewer, "problem", problem, context)


@page_view()
def figure(request: HttpRequest, viewer: Account | None, code: str, name: str) -> HttpResponse:
    bundle = bundle_of(problem_named(code, visible_problems(viewer)))
    if not (bundle and name in bundle.figures):
        raise NotFound("This problem has no such figure.")
    kind = name.lower().rpartition(".")[2]
    response = HttpResponse(base64.b64decode(bundle.figures[name]), f"image/{IMAGE_TYPES.get(kind, kind)}")
    # An SVG file may hold scripts, and these come from a stranger.
    response["Content-Security-Policy"] = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    response["X-Content-Type-Options"] = "nosniff"
    return response


@page_view(takes_post=True)
def tests_page(request: HttpRequest, viewer: Account | None, code: str) -> HttpResponse:
    problem = _problem(code, viewer)
    bundle, is_open = bundle_of(problem), access.may_see_tests(viewer, problem)
    cases = site_cases(problem) if problem.is_enrolled and is_open else bundle.cases if bundle else ()
    has_hidden = len(cases) > problem.example_count
    if request.method == "POST":
        return reveal(request, viewer, problem, is_open and has_hidden)
    shows_all = is_open and has_paid(viewer, problem)
    hidden_files = bundle.task.hidden if shows_all and bundle and bundle.task else {}
    labelled = [
        (f"Example {number}", case) for number, case in enumerate(bundle.examples if bundle else (), 1)
    ]
    if shows_all:
        labelled += [(f"Case {number}", case) for number, case in enumerate(cases, 1)][
            problem.example_count :
        ]
    page = page_of(request, labelled, 20)
    context = {
        "page": page,
        "cases": [(label, case, _texts(bundle, case)) for label, case in page],
        "files": [(name, highlighted(text, "python")) for name, text in hidden_files.items()],
        "closure": None if is_open else access.why_closed(problem),
        "can_reveal": is_open and has_hidden and not shows_all,
    }
    return _render(request, viewer, "tests", problem, context)


@page_view(takes_post=True)
def references_page(request: HttpRequest, viewer: Account | None, code: str) -> HttpResponse:
    problem = _problem(code, viewer)
    bundle, is_open = bundle_of(problem), access.may_see_references(viewer, problem)
    references = _programs(bundle) if bundle and is_open else ()
    if request.method == "POST":
        return reveal(request, viewer, problem, bool(references))
    page = page_of(request, references if has_paid(viewer, problem) else (), 5)
    context = {
        "page": page,
        "references": [(each, highlighted(each.source, each.language)) for each in page],
        "closure": None if is_open else access.why_closed(problem),
        "can_reveal": bool(references) and not page,
    }
    return _render(request, viewer, "references", problem, context)


def _programs(bundle: Problem) -> tuple[Reference | KnownWrong, ...]:
    """A task's wrong ones name its hidden tests."""
    return (*bundle.references, *(() if bundle.task else bundle.known_wrong))


def _texts(bundle: Problem | None, case: Case) -> CaseTexts:
    return texts_of(bundle, case) if bundle else CaseTexts(case.input, case.output)


def _problem(code: str, viewer: Account | None) -> StoredProblem:
    problem = problem_named(code, visible_problems(viewer))
    if viewer:  # a stranger starts no work
        refresh(StoredProblem.objects.filter(pk=problem.pk))
    return problem


def _subtitle(problem: StoredProblem) -> str:
    if problem.title == f"{problem.dataset} {problem.task_id}":  # its data set gave it none
        return opening_words(problem.statement)
    return "" if slugify(problem.task_id.replace("_", " ")) == slugify(problem.title) else problem.task_id


def _solvers(problem: StoredProblem) -> dict[str, Any]:
    """Times are those that the scoring compares: CPU times, unless some solver has none."""
    scores = Score.objects.filter(
        is_solved=True, submission__in=access.visible_submissions().filter(problem=problem)
    )
    clock = "submission__wall_ms" if scores.filter(submission__cpu_ms=None).exists() else "submission__cpu_ms"
    timed = scores.exclude(**{clock: None}).order_by(clock, "pk")
    rows = list(timed.values_list("pk", "account__name", "submission__language", "efficiency", clock))
    return {"fastest": rows[:FASTEST_SHOWN], "bins": histogram([row[-1] for row in rows])}


def _render(
    request: HttpRequest,
    viewer: Account | None,
    template: str,
    problem: StoredProblem,
    context: dict[str, Any],
) -> HttpResponse:
    context |= {"problem": problem, "viewer": viewer, "has_paid": has_paid(viewer, problem), "tab": template}
    return render_page(request, template, problem.title, context)
