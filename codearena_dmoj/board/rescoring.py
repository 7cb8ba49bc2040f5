"""Bringing the stored scores up to date. They derive from the attempts alone."""

import math
import time
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from codearena_dmoj.batches import batches
from codearena_dmoj.board.attempts import Copies, copies_among, with_entries
from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.board.columns import boards_of, key_of, packed
from codearena_dmoj.board.timing import queue_for_timing
from codearena_dmoj.hosts import current_host
from codearena_dmoj.locks import lock_scores
from codearena_dmoj.models import BoardColumn, Change, Problem, Score
from codearena_dmoj.settings import arena_settings

# Few enough that other writers never wait long for the lock.
PROBLEMS_AT_ONCE = 50
INSERT_SCORE = (
    f"INSERT INTO {Score._meta.db_table} (submission_id, account_id, problem_id, is_solved, "
    "challenge, efficiency) VALUES (%s, %s, %s, %s, %s, %s)"
)


def rescore_changed(among: QuerySet[Problem] | None = None, seconds: float = math.inf) -> bool:
    """By default, among all problems. A change of the rules counts as a change too.

    After `seconds` it begins no more. Says whether it got through all.
    """
    deadline = time.monotonic() + seconds
    rules = repr(arena_settings().rules)
    changes = (
        Change.objects.all() if among is None else Change.objects.filter(origin__in=among.values("origin"))
    )
    outdated = (Problem.objects.all() if among is None else among).exclude(scored_with=rules)
    behind = {
        *changes.values_list("origin", flat=True).distinct(),
        *outdated.values_list("origin", flat=True),
    }
    for number, origins in enumerate(batches(sorted(behind), PROBLEMS_AT_ONCE)):
        if number and time.monotonic() > deadline:
            return False
        _rescore(origins, rules)
    return True


def rebuild() -> None:
    mark_changed(Problem.objects.all())
    rescore_changed()


@transaction.atomic
def _rescore(origins: Sequence[str], rules: str) -> None:
    lock_scores()
    problems = Problem.objects.filter(origin__in=origins)
    found = list(problems.order_by("id"))
    # Read before the attempts, so that no change is struck off without having been seen.
    changes = list(Change.objects.filter(origin__in=origins).values_list("id", flat=True))
    current_host().pull(found)

    for table in (Score, BoardColumn):
        table.objects.filter(problem__in=[problem.pk for problem in found if problem.pk]).delete()
    _store(with_entries(copies_among(problems)))
    queue_for_timing(problems)
    problems.exclude(scored_with=rules).update(scored_with=rules)
    for ids in batches(changes):
        Change.objects.filter(id__in=ids).delete()


def _store(problems: Iterable[Copies]) -> None:
    columns = []
    rows: list[tuple[Any, ...]] = []
    for copies in problems:
        for part, language, scores in boards_of(copies):
            first, key = min(part.points), key_of(part)
            columns.append(BoardColumn(problem_id=first, language=language, copies=key, cells=packed(scores)))
            if part is copies and not language:
                ids = {entry.attempt.order: entry.submission_id for entry in copies.entries}
                rows += [(ids[a.order], a.account, a.scale, a.is_solved, cs, es) for a, cs, es in scores]
    BoardColumn.objects.bulk_create(columns, 100)
    with connection.cursor() as cursor:  # `bulk_create` would take longer than all the rest of a rebuild
        cursor.executemany(INSERT_SCORE, rows)
