"""Choosing the solutions to run again for a stable time: only those whose time can change a score."""

from collections.abc import Iterable, Iterator

from django.db.models import Q

from codearena_dmoj.board.attempts import Copies, Entry
from codearena_dmoj.common.batches import batches
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.models import StoredProblem, Submission, TimeState
from judge_executors.results import TIME_METHOD
from scoring.points import Span, is_comparison_certain

BY_AN_OLD_METHOD = ~Q(time_method__in=["", TIME_METHOD])
# How far a rough time can be from the stable one. A busy core slows a run, and its start-up too.
MOST_SLOWED, MOST_SLOWED_MS, MOST_HURRIED = 2.5, 2, 1.25


def queue_for_timing(problems: list[Copies]) -> None:
    """A site's judges time their own."""
    among = StoredProblem.objects.filter(id__in=[pk for copies in problems for pk in copies.points])
    with_beyond_score = {pk for pk, times in among.values_list("id", "reference_times_ms") if times}
    unsettled = Q(time_state=TimeState.ROUGH) | Q(BY_AN_OLD_METHOD, time_state=TimeState.FINAL, site_id=None)
    wanted = (entry.submission_id for copies in problems for entry in _to_time(copies, with_beyond_score))
    for ids in batches(wanted):
        Submission.objects.filter(unsettled, id__in=ids).update(time_state=TimeState.QUEUED)


def _to_time(copies: Copies, with_beyond_score: set[int]) -> Iterator[Entry]:
    """A time by an old method stands until one by today's has to be compared with it."""
    methods = {entry.time_method for entry in copies.entries}
    outdated = methods - {"", TIME_METHOD} if TIME_METHOD in methods else set()
    solutions = [entry for entry in _counting(copies.entries) if entry.attempt.is_solved]
    for entry in solutions:
        if entry.time_method in outdated or (
            entry.time_state == TimeState.ROUGH
            and (entry.attempt.scale in with_beyond_score or _has_close_rival(entry, solutions))
        ):
            yield entry


def _counting(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Those that may count on some board, such as a language's."""
    tried = set()
    for entry in sorted(entries, key=lambda each: each.attempt.order):
        question = entry.attempt.account, entry.attempt.scale, entry.language
        if entry.attempt.is_human or question not in tried:
            yield entry
        tried.add(question)


def _has_close_rival(entry: Entry, solutions: list[Entry]) -> bool:
    own, span, rules = entry.attempt, _span(entry), arena_settings().rules
    rivals = (
        each for each in solutions if each.attempt.account != own.account and each.attempt.scale == own.scale
    )
    return not all(is_comparison_certain(span, _span(each), rules) for each in rivals)


def _span(entry: Entry) -> Span:
    ms = entry.attempt.cpu_ms or 0
    if entry.time_state in (TimeState.ROUGH, TimeState.QUEUED):
        return Span(ms / MOST_SLOWED - MOST_SLOWED_MS, ms * MOST_HURRIED)
    return Span(ms, ms)
