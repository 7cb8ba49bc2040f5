"""Who may see what. The viewer None is the public, as for an export."""

import datetime
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from codearena_dmoj.core.host import current_host
from codearena_dmoj.models import Account, Role, StoredProblem, Submission
from codearena_dmoj.problems.copies import copies_of, with_copies
from codearena_dmoj.problems.lookup import visible_problems
from judge_executors.results import FAULTS


def sealed_problems() -> QuerySet[StoredProblem]:
    """Those whose answers an embargo or a contest closes, on them or on a copy."""
    return with_copies(_embargoed() | current_host().community.contested_problems())


def unsealed_problems(viewer: Account | None = None) -> QuerySet[StoredProblem]:
    problems = visible_problems(viewer)
    return problems if _is_curator(viewer) else problems.exclude(pk__in=sealed_problems())


def problems_with_open_references(viewer: Account | None = None) -> QuerySet[StoredProblem]:
    return unsealed_problems(viewer).filter(
        current_host().community.shared_answers(viewer) | Q(is_opened=True)
    )


def problems_with_open_tests(viewer: Account | None = None) -> QuerySet[StoredProblem]:
    """The cases past `example_count`, and what runs them. Examples are as open as the statement."""
    is_open = Q(is_enrolled=False) if _is_curator(viewer) else Q(is_enrolled=False) & ~Q(kind="task")
    return problems_with_open_references(viewer).filter(is_open | Q(is_opened=True))


def problems_with_open_solutions(viewer: Account | None = None) -> QuerySet[StoredProblem]:
    return unsealed_problems(viewer).filter(current_host().community.shared_code(viewer) | Q(is_opened=True))


def visible_submissions(viewer: Account | None = None) -> QuerySet[Submission]:
    """Those whose verdicts, times and counts may be shown."""
    return Submission.objects.filter(_is_visible(viewer))


def hidden_submissions(viewer: Account | None = None) -> QuerySet[Submission]:
    """The others. They are few, and one index finds them, so a long list is quicker by leaving these out."""
    return Submission.objects.exclude(_is_visible(viewer))


def open_solutions(viewer: Account | None = None) -> QuerySet[Submission]:
    """Those whose source, compiler output, metadata and raw reply may be shown too.

    What a program printed on a hidden case may be that case's input, so it also needs open tests.
    """
    is_open = Q(problem__in=problems_with_open_solutions(viewer))
    with_code = visible_submissions(viewer).filter(is_withheld=False)
    return with_code.filter(is_open | Q(account=viewer) if viewer else is_open)


def may_see_references(viewer: Account | None, problem: StoredProblem) -> bool:
    return problems_with_open_references(viewer).filter(pk=problem.pk).exists()


def may_see_tests(viewer: Account | None, problem: StoredProblem) -> bool:
    return problems_with_open_tests(viewer).filter(pk=problem.pk).exists()


def may_see_solution(viewer: Account | None, submission: Submission) -> bool:
    return open_solutions(viewer).filter(pk=submission.pk).exists()


def embargo_end(problem: StoredProblem) -> datetime.date | None:
    """The day on which it opens, if that is still to come. An embargo covers all copies of a problem."""
    ends = _embargoed().filter(pk__in=copies_of(problem)).order_by("-embargo_until")
    return ends.values_list("embargo_until", flat=True).first()


def why_closed(problem: StoredProblem) -> str:
    """For a viewer who may not see its tests or its references."""
    return why_sealed(problem) or "This problem's answers are closed, until a curator opens them."


def why_sealed(problem: StoredProblem) -> str | None:
    if end := embargo_end(problem):
        return f"This problem's tests and solutions are under embargo until {end}."
    if current_host().community.contested_problems().filter(pk__in=copies_of(problem)).exists():
        return "This problem's tests and solutions are closed until its contest ends."
    return None


def _is_visible(viewer: Account | None) -> Q:
    is_public = Q(is_hidden=False, problem__in=visible_problems(viewer))
    return is_public | Q(account=viewer) if viewer else is_public


def _embargoed() -> QuerySet[StoredProblem]:
    return StoredProblem.objects.filter(embargo_until__gt=timezone.now().date())


def _is_curator(viewer: Account | None) -> bool:
    return bool(viewer and viewer.has_role(Role.CURATOR))


@dataclass(frozen=True)
class Sight:
    shows_code: bool = False  # with its metadata, prompt and reply
    shows_message: bool = False  # the compiler's, or the cause of a fault
    shows_jury_message: bool = False  # what a checker said as it failed, which may quote a hidden case
    printed_cases: int = 0  # how many of the first cases come with what the program printed
    is_showing: bool = False  # whether it costs the viewer their later attempts


def sight_of(viewer: Account, submission: Submission, wants_answers: bool) -> Sight:
    problem, is_own = submission.problem, submission.account == viewer
    shows_code = (is_own or wants_answers) and may_see_solution(viewer, submission)
    harmless = problem.harmless_cases
    shows_all_output = shows_code and wants_answers and may_see_tests(viewer, problem)
    printed = len(submission.cases) if shows_all_output else harmless * shows_code
    return Sight(
        shows_code=shows_code,
        shows_message=shows_code or (submission.verdict in FAULTS and viewer.has_role(Role.CURATOR)),
        shows_jury_message=bool(submission.jury_message)
        and _is_curator(viewer)
        and may_see_tests(viewer, problem),
        printed_cases=printed,
        is_showing=(shows_code and not is_own) or printed > harmless,
    )
