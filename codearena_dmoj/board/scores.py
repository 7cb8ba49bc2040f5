"""The stored scores, and bringing them up to date. They derive from the attempts alone."""

import math
import time
from collections.abc import Iterable
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from codearena_dmoj.board.attempts import Copies, copies_among, with_entries
from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.board.columns import boards_of, key_of, packed
from codearena_dmoj.board.ledgers import store_ledgers
from codearena_dmoj.board.retiming import queue_for_timing
from codearena_dmoj.common.batches import batches
from codearena_dmoj.core.host import current_host
from codearena_dmoj.core.locks import lock_scores
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.models import BoardColumn, Change, Score, StoredProblem

# Few enough that other writers never wait long for the lock.
PROBLEMS_AT_ONCE = 50
SCORE_COLUMNS = ("submission_id", "account_id", "problem_id", "is_solved", "challenge", "efficiency")
ScoreRow = tuple[Any, ...]  # of those columns


def rescore_changed(among: QuerySet[StoredProblem] | None = None, seconds: float = math.inf) -> bool:
    """By default, among all problems. A change of the rules counts as a change too.

    After `seconds` it begins no more. Says whether it got through all.
    """
    deadline = time.monotonic() + seconds
    rules = repr(arena_settings().rules)
    changes = (
        Change.objects.all() if among is None else Change.objects.filter(origin__in=among.values("origin"))
    )
    outdated = (StoredProblem.objects.all() if among is None else among).exclude(scored_with=rules)
    behind: dict[str, list[int]] = {origin: [] for origin in outdated.values_list("origin", flat=True)}
    # Read before the attempts, so that no change is struck off without having been seen.
    for origin, pk in changes.values_list("origin", "id").iterator():
        behind.setdefault(origin, []).append(pk)
    for number, origins in enumerate(batches(sorted(behind), PROBLEMS_AT_ONCE)):
        if number and time.monotonic() > deadline:
            return False
        _rescore(origins, [pk for origin in origins for pk in behind[origin]], rules)
    return True


def rebuild() -> None:
    mark_changed(StoredProblem.objects.all())
    rescore_changed()


@transaction.atomic
def _rescore(origins: list[str], changes: list[int], rules: str) -> None:
    lock_scores()
    problems = StoredProblem.objects.filter(origin__in=origins)
    struck_off = sum(Change.objects.filter(id__in=ids).delete()[0] for ids in batches(changes))
    if not struck_off and not problems.exclude(scored_with=rules).exists():
        return  # whoever had the lock before us did it
    # First. A score's row takes a shared lock on its problem, and raising that deadlocks with an import.
    problems.exclude(scored_with=rules).update(scored_with=rules)
    found = list(problems.order_by("id"))
    current_host().community.pull(found)

    # A private copy has no attempts, and must not set the points of a public one.
    public = current_host().community.visible_problems(None).filter(origin__in=origins)
    # Unpublished ones are scored apart, for the same reason.
    groups = public.filter(is_unpublished=False), problems.filter(is_unpublished=True)
    scored = [copies for group in groups for copies in with_entries(copies_among(group))]
    _store(scored, [problem.pk for problem in found if problem.pk])
    queue_for_timing(scored)
    store_ledgers([problem.pk for problem in found if problem.pk])


def _store(scored: Iterable[Copies], problem_ids: list[int]) -> None:
    columns = []
    rows: list[ScoreRow] = []
    for copies in scored:
        for part, language, scores in boards_of(copies):
            first, key = min(part.points), key_of(part)
            columns.append(BoardColumn(problem_id=first, language=language, copies=key, cells=packed(scores)))
            if part is copies and not language:
                ids = {entry.attempt.order: entry.submission_id for entry in copies.entries}
                rows += [(ids[a.order], a.account, a.scale, a.is_solved, cs, es) for a, cs, es in scores]
    BoardColumn.objects.filter(problem__in=problem_ids).delete()
    BoardColumn.objects.bulk_create(columns, 100)
    _replace_scores(rows, problem_ids)


def _replace_scores(rows: list[ScoreRow], problem_ids: list[int]) -> None:
    """It writes only those that differ, and past the ORM, which would take longer than all the rest."""
    stored = set(Score.objects.filter(problem__in=problem_ids).values_list(*SCORE_COLUMNS))
    for ids in batches(row[0] for row in stored.difference(rows)):
        Score.objects.filter(pk__in=ids).delete()
    names, marks = ", ".join(SCORE_COLUMNS), ", ".join("%s" for _ in SCORE_COLUMNS)
    with connection.cursor() as cursor:
        insert = f"INSERT INTO {Score._meta.db_table} ({names}) VALUES ({marks})"
        cursor.executemany(insert, sorted(row for row in rows if row not in stored))
