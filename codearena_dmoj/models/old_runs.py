"""Release 0.1 kept no run for a file of samples. The times at which they came in tell the files apart.

A migration uses this too, so it is handed its tables.
"""

import datetime
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from codearena_dmoj.common.batches import batches
from codearena_dmoj.common.digests import ContentsDigest

# No command starts sooner than this after another.
SHORTEST_PAUSE = datetime.timedelta(seconds=0.4)
# A long file came in batches, whose sizes were multiples of this. A site takes far longer over one.
BATCH_UNIT = 100
BATCH_PAUSE, BATCH_PAUSE_ON_A_SITE = datetime.timedelta(seconds=3), datetime.timedelta(seconds=60)


class _Row(NamedTuple):
    pk: int
    problem: int
    language: str
    created_at: datetime.datetime
    site_id: int | None


def sort_into_runs(submissions: QuerySet[Any], run_table: Any) -> None:
    """Those of models that are in no run."""
    loose = submissions.filter(run=None, account__is_human=False)
    for account, model in list(loose.values_list("account", "account__name").order_by("account").distinct()):
        rows = loose.filter(account=account).order_by("id").values_list(*_Row._fields)
        for file in _files(list(map(_Row._make, rows))):
            run = run_table.objects.create(account_id=account, model=model, created_at=file[0].created_at)
            for ids in batches(row.pk for row in file):
                submissions.filter(pk__in=ids).update(run=run)
            _complete(run, run_table)


def _files(rows: list[_Row]) -> Iterator[list[_Row]]:
    """A new one begins where a burst goes back to a problem. What came one by one stays together."""
    file: list[_Row] = []
    tried: set[tuple[int, str]] = set()
    last_size = 0
    for burst in _bursts(rows):
        own = {(row.problem, row.language) for row in burst}
        if own & tried and max(len(burst), last_size) > 1:
            yield file
            file, tried = [], set()
        file += burst
        tried |= own
        last_size = len(burst)
    yield file


def _bursts(rows: list[_Row]) -> Iterator[list[_Row]]:
    burst = rows[:1]
    for row in rows[1:]:
        between_batches = BATCH_PAUSE_ON_A_SITE if row.site_id else BATCH_PAUSE
        longest = SHORTEST_PAUSE if len(burst) % BATCH_UNIT else between_batches
        if row.created_at - burst[-1].created_at > longest:
            yield burst
            burst = []
        burst.append(row)
    yield burst


def _complete(run: Any, run_table: Any) -> None:
    """Its key lets `evaluate` know the same file again, which takes its samples' own keys too."""
    notes = set(run.submissions.values_list("not_counted", flat=True))
    if all(note.startswith("Voided") for note in notes):
        run.voided = max(notes)
    elif run.submissions.exclude(sample_key=None).exists():
        rows = run.submissions.values_list(
            "problem__code", "language", "metadata", "transcript__reply", "source"
        )
        key = str(ContentsDigest((*rest, reply or source) for *rest, reply, source in rows.iterator()))
        run.key = None if run_table.objects.filter(account=run.account_id, key=key).exists() else key
    run.save()
