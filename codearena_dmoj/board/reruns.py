"""Which accepted solutions are run again for a stable time."""

from collections.abc import Iterable, Iterator

from django.db.models import Q

from codearena_dmoj.board.attempts import Copies, Entry
from codearena_dmoj.common.batches import batches
from codearena_dmoj.models import Submission, TimeState
from judge_executors.results import TIME_METHOD

BY_AN_OLD_METHOD = ~Q(time_method__in=["", TIME_METHOD])


def queue_for_timing(problems: Iterable[Copies]) -> None:
    """Those that may count on some board, such as a language's. A site's judges time their own."""
    unsettled = Q(time_state=TimeState.ROUGH) | Q(BY_AN_OLD_METHOD, time_state=TimeState.FINAL, site_id=None)
    for ids in batches(entry.submission_id for copies in problems for entry in _to_time(copies)):
        Submission.objects.filter(unsettled, id__in=ids).update(time_state=TimeState.QUEUED)


def _to_time(copies: Copies) -> Iterator[Entry]:
    """A time by an old method stands until one by today's has to be compared with it."""
    methods = {entry.time_method for entry in copies.entries}
    outdated = methods - {"", TIME_METHOD} if TIME_METHOD in methods else set()
    tried = set()
    for entry in sorted(copies.entries, key=lambda each: each.attempt.order):
        attempt = entry.attempt
        question = attempt.account, attempt.scale, entry.language
        is_unsettled = entry.time_state == TimeState.ROUGH or entry.time_method in outdated
        if is_unsettled and (attempt.is_human or question not in tried):
            yield entry
        tried.add(question)
