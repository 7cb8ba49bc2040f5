"""Which accepted solutions are run again for a stable time."""

from collections.abc import Iterable

from codearena_dmoj.batches import batches
from codearena_dmoj.board.attempts import Copies
from codearena_dmoj.models import Submission, TimeState


def queue_for_timing(problems: Iterable[Copies]) -> None:
    """Those with a rough time that may count on some board, such as a language's."""
    counting = []
    for copies in problems:
        tried = set()
        for attempt, submission_id, language, is_rough in sorted(
            copies.entries, key=lambda e: e.attempt.order
        ):
            question = attempt.account, attempt.scale, language
            if is_rough and (attempt.is_human or question not in tried):
                counting.append(submission_id)
            tried.add(question)
    for ids in batches(counting):
        Submission.objects.filter(id__in=ids, time_state=TimeState.ROUGH).update(time_state=TimeState.QUEUED)
