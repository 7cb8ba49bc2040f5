"""What problems are worth now."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Max, Q

from codearena_dmoj.board.attempts import copies_among
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import ranked_problems
from codearena_dmoj.models import Score, StoredProblem


@dataclass(frozen=True)
class Worth:
    solvers: int
    attempters: int
    challenge: float  # what each solver has; the whole base while there is none


def worths(problems: Sequence[StoredProblem]) -> list[Worth | None]:
    """Copies of a problem share their figures. One that is held out has none."""
    public = ranked_problems(Filters()).filter(origin__in={problem.origin for problem in problems})
    base_points = {copies.origin: copies.base_points for copies in copies_among(public)}
    scores = Score.objects.filter(problem__in=public)
    rows = scores.values_list("problem__origin").annotate(
        solvers=Count("pk", Q(is_solved=True)), attempters=Count("pk"), most=Max("challenge")
    )
    figures = {origin: rest for origin, *rest in rows}

    def worth(problem: StoredProblem) -> Worth:
        solvers, attempters, challenge = figures.get(problem.origin, (0, 0, 0))
        return Worth(
            solvers, attempters, challenge if solvers else base_points.get(problem.origin, problem.points)
        )

    return [None if problem.held_out else worth(problem) for problem in problems]
