"""Submissions that arrive over HTTP: within the limits, and once however often they are sent."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count

from codearena_dmoj.batches import batches
from codearena_dmoj.client import inputs
from codearena_dmoj.errors import Conflict, Refused, TooLarge, TooMany
from codearena_dmoj.hosts import current_host
from codearena_dmoj.llm.sizes import was_too_long
from codearena_dmoj.locks import lock_accounts
from codearena_dmoj.models import Account, StoredProblem, Submission
from codearena_dmoj.problems.drafts import draft_named
from codearena_dmoj.problems.finding import problem_named
from codearena_dmoj.settings import arena_settings
from codearena_dmoj.submissions.accepting import check_submission, new_submission, sample_key
from codearena_dmoj.submissions.grouping import Grouped
from codearena_dmoj.submissions.jobs import accept_with_jobs, attach_transcript
from judge_executors.results import FAULTS

Received = Submission | Refused


@dataclass(frozen=True)
class _Arrival:
    submission: Submission  # unsaved
    job: inputs.SentTranscript | None


def receive_one(new: inputs.NewSubmission, account: Account) -> Submission:
    (received,) = receive([new], account, account)
    if isinstance(received, Refused):
        raise received
    if was_too_long(received.source) and not was_too_long(new.source):
        limit = current_host().max_source_length
        raise TooLarge(
            f"The code is longer than the limit of {limit:,} characters. "
            f"It is a failed attempt: submission {received.pk}."
        )
    return received


def receive(items: Sequence[inputs.NewSubmission], account: Account, caller: Account) -> list[Received]:
    """What became of each. Once the queue is full, the rest are refused too, so that the order holds."""
    results = _receive(items, account, caller)
    if (full_at := _full_at(results)) is None:
        return results
    waiting = account.submissions.filter(verdict=None)
    if waiting.count() >= arena_settings().max_waiting:  # our copy of a site's queue may be behind
        current_host().catch_up(StoredProblem.objects.filter(id__in=waiting.values("problem")))
        results[full_at:] = _receive(items[full_at:], account, caller)
    if (full_at := _full_at(results)) is not None:
        results[full_at:] = [results[full_at]] * (len(items) - full_at)
    return results


def _full_at(results: list[Received]) -> int | None:
    return next((at for at, each in enumerate(results) if isinstance(each, TooMany)), None)


def _receive(items: Sequence[inputs.NewSubmission], account: Account, caller: Account) -> list[Received]:
    read = [_arrival(new, account, caller) for new in items]
    arrivals = [each for each in read if isinstance(each, _Arrival)]
    is_grouped = len(arrivals) == 1 and current_host().submissions_at_once > 1
    admitted = iter([_admit_with_others(arrivals[0])] if is_grouped else _admit(arrivals))
    return [next(admitted) if isinstance(each, _Arrival) else each for each in read]


def _arrival(new: inputs.NewSubmission, account: Account, caller: Account) -> _Arrival | Refused:
    try:
        problem = _problem(new.problem.strip(), caller)
        submission = new_submission(account, problem, new.language, new.source, new.metadata)
    except Refused as error:
        return error
    submission.sample_key = new.idempotency_key and sample_key(account, new.idempotency_key)
    return _Arrival(submission, new.job)


def _problem(name: str, caller: Account) -> StoredProblem:
    """A draft's id comes before a problem's task id."""
    try:
        problem = problem_named(name, current_host().visible_problems(caller).defer("statement"))
        if problem.code == name or not draft_named(name):
            return problem
    except Refused:
        if not draft_named(name):
            raise
    raise Conflict(f"{name} is a draft: it has no cases yet.")


@transaction.atomic
def _admit(arrivals: Sequence[_Arrival]) -> list[Received]:
    """They may be of several accounts."""
    accounts = {each.submission.account for each in arrivals}
    # One account's requests take turns, so that a limit holds when they race.
    lock_accounts(accounts)
    unjudged = Submission.objects.filter(account__in=accounts, verdict=None)
    waiting = Counter(dict(unjudged.values_list("account").annotate(Count("id"))))
    full: dict[int, TooMany] = {}  # by account
    results: list[Received] = []
    for batch in batches(arrivals, current_host().submissions_at_once):
        new: list[_Arrival] = []
        for arrival in batch:
            account = arrival.submission.account_id
            try:
                if not (known := full.get(account) or _sent_before(arrival.submission, new)):
                    _check(arrival.submission, waiting[account])
                    arrival.submission.pk = None  # a group that failed may have left it one
                    if arrival.job:
                        attach_transcript(arrival.submission, arrival.job)
                    new.append(arrival)
                    waiting[account] += 1
                results.append(known or arrival.submission)
            except Refused as error:
                results.append(error)
                if isinstance(error, TooMany):
                    full[account] = error
        try:
            _accept(new)
        except Refused as error:  # a site's last judge for it has just left
            results[-len(batch) :] = [error] * len(batch)
    return results


_admit_with_others = Grouped(_admit)


def _sent_before(submission: Submission, unsaved: list[_Arrival]) -> Submission | None:
    if not (key := submission.sample_key):
        return None
    same_key = Submission.objects.filter(sample_key=key)
    twin = next((each.submission for each in unsaved if each.submission.sample_key == key), None)
    if not (known := twin or same_key.first()):
        return None
    if any(
        getattr(known, name) != getattr(submission, name) for name in ("problem_id", "language", "source")
    ):
        owner = "one just before it" if twin else f"submission {known.pk}"
        raise Conflict(f"This idempotency key belongs to {owner}, which is a different one.")
    if known.verdict in FAULTS:  # it used up nothing, so sending it again is a new try
        current_host().rejudge(same_key)
        known.refresh_from_db()
    return known


def _check(submission: Submission, waiting: int) -> None:
    check_submission(submission, _is_bulk(submission))
    if waiting >= (limit := arena_settings().max_waiting):
        raise TooMany(f"An account may have {limit:,} submissions waiting at a time.")


def _accept(new: list[_Arrival]) -> None:
    if new:
        accept_with_jobs([each.submission for each in new], all(_is_bulk(each.submission) for each in new))


def _is_bulk(submission: Submission) -> bool:
    """On a site, people have the site's own limits, and models queue behind them."""
    return not submission.account.is_human
