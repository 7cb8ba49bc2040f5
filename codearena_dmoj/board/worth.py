"""What problems are worth now. Callers let the host catch up first."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Max, Q

from codearena_dmoj.hosts import current_host
from codearena_dmoj.models import Problem, Score


@dataclass(frozen=True)
class Worth:
    solvers: int
    attempters: int
    challenge: float  # what each solver has; the whole base while there is none


def worths(problems: Sequence[Problem]) -> list[Worth | None]:
    """Copies of a problem share their figures. One that is held out has none."""
    scores = Score.objects.filter(
        problem__origin__in={problem.origin for problem in problems},
        problem__in=current_host().visible_problems(),
    )
    rows = scores.values_list("problem__origin").annotate(
        solvers=Count("pk", Q(is_solved=True)), attempters=Count("pk"), most=Max("challenge")
    )
    figures = {origin: rest for origin, *rest in rows}

    def worth(problem: Problem) -> Worth:
        solvers, attempters, challenge = figures.get(problem.origin, (0, 0, 0))
        return Worth(solvers, attempters, challenge if solvers else problem.points)

    return [None if problem.held_out else worth(problem) for problem in problems]
