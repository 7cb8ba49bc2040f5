"""Which submissions are attempts, and their scores by the rules of `scoring`."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, QuerySet
from django.db.models.functions import Coalesce

from codearena_dmoj.common.batches import batches
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.models import Account, StoredProblem, Submission
from judge_executors.results import FAULTS
from scoring.points import Attempt, Score, score_problem

# Of acceptance. On a site its own id tells, since we may copy its submissions later.
ORDER = Coalesce("site_id", "id", output_field=BigIntegerField())
ATTEMPT_FIELDS = (
    ORDER,
    "account",
    "is_solved",
    "cpu_ms",
    "wall_ms",
    "account__is_human",
    "problem",
)
ORIGINS_AT_ONCE = 50


class Entry(NamedTuple):
    attempt: Attempt  # its scale is its problem's id, as each copy has its own tests
    submission_id: int
    language: str
    time_state: str
    time_method: str


@dataclass(frozen=True)
class Copies:
    """Copies of one problem are scored as one, with the points of the first."""

    origin: str
    points: dict[int, float]  # by problem id, the lowest first
    entries: list[Entry] = field(default_factory=list)

    @property
    def base_points(self) -> float:
        return next(iter(self.points.values()))

    def scores(self, language: str = "") -> list[Score]:
        counted = (each.attempt for each in self.entries if not language or each.language == language)
        return score_problem(counted, self.base_points, arena_settings().rules)

    def each_alone(self) -> Iterator["Copies"]:
        for pk, points in self.points.items():
            yield Copies(
                self.origin, {pk: points}, [each for each in self.entries if each.attempt.scale == pk]
            )


def attempts(account: Account | None = None) -> QuerySet[Submission]:
    """The submissions that can count, judged or not. By default, those of all ranked accounts."""
    own = (
        Submission.objects.filter(account=account)
        if account
        else Submission.objects.filter(account__is_ranked=True)
    )
    counting = own.filter(is_hidden=False, not_counted="")
    return counting.exclude(verdict__in=[fault.value for fault in FAULTS])


def copies_among(problems: QuerySet[StoredProblem]) -> list[Copies]:
    """Sorted by origin, and with no entries yet."""
    points: dict[str, dict[int, float]] = defaultdict(dict)
    for origin, pk, own in sorted(problems.filter(held_out="").values_list("origin", "id", "points")):
        points[origin][pk] = own
    return [Copies(origin, own) for origin, own in points.items()]


def with_entries(wanted: Iterable[Copies], before: datetime.datetime | None = None) -> Iterator[Copies]:
    """It holds only a few problems' attempts at a time."""
    submissions = attempts().filter(created_at__lt=before) if before else attempts()
    for batch in batches((Copies(each.origin, each.points) for each in wanted), ORIGINS_AT_ONCE):
        entries: dict[Any, list[Entry]] = {pk: copies.entries for copies in batch for pk in copies.points}
        rows = submissions.filter(problem__in=entries.keys()).values_list(
            *ATTEMPT_FIELDS, "id", "language", "time_state", "time_method"
        )
        for row in rows:
            attempt = Attempt._make(row[: len(ATTEMPT_FIELDS)])
            entries[attempt.scale].append(Entry(attempt, *row[len(ATTEMPT_FIELDS) :]))
        yield from batch
