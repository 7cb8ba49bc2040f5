"""The one way in for code, from a file, a run, the API or a page.

`caller` is who sent it over HTTP. None stands for the operator, whom no queue or rate limits.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, QuerySet

from codearena_dmoj.accounts.seen_answers import discount_informed
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.common.batches import batches
from codearena_dmoj.common.grouped_calls import Grouped
from codearena_dmoj.common.storable import storable_json, storable_text
from codearena_dmoj.core.host import current_host
from codearena_dmoj.core.locks import lock_accounts
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import Conflict, Refused, TooLarge, TooMany
from codearena_dmoj.llm.faults import is_filtered
from codearena_dmoj.llm.sizes import was_too_long, within_limit
from codearena_dmoj.models import Account, StoredProblem, Submission, Transcript
from codearena_dmoj.problems.curation import draft_named
from codearena_dmoj.problems.lookup import problem_named, visible_problems
from codearena_dmoj.submissions.run_records import Runs
from codearena_dmoj.wire.inputs import NewSubmission, RunSetUp, SentTranscript
from judge_executors.languages import UnknownLanguage, find_language
from judge_executors.results import FAULTS

Received = Submission | Refused


@dataclass(frozen=True)
class _Arrival:
    submission: Submission  # unsaved
    transcript: SentTranscript | None
    set_up: RunSetUp | None
    is_operators: bool


def receive(items: Sequence[NewSubmission], account: Account, caller: Account | None) -> list[Received]:
    """What became of each. Sending one again with its key adds nothing.

    Once the queue is full, the rest are refused too, so that the order holds.
    """
    results = _receive(items, account, caller)
    if (full_at := _full_at(results)) is None:
        return results
    waiting = account.submissions.filter(verdict=None)
    if waiting.count() >= arena_settings().max_waiting:  # our copy of a site's queue may be behind
        refresh(StoredProblem.objects.filter(id__in=waiting.values("problem")))
        results[full_at:] = _receive(items[full_at:], account, caller)
    if (full_at := _full_at(results)) is not None:
        results[full_at:] = [results[full_at]] * (len(items) - full_at)
    return results


def receive_one(new: NewSubmission, account: Account, caller: Account | None) -> Submission:
    (received,) = receive([new], account, caller)
    if isinstance(received, Refused):
        raise received
    if was_too_long(received.source) and not was_too_long(new.source):
        raise TooLarge(f"{_too_long()} It is a failed attempt: submission {received.pk}.")
    return received


def check_offered(account: Account, problem: StoredProblem, language: str, is_bulk: bool = False) -> None:
    """Raises `Refused` if no code would be taken, which is worth knowing before a reply is paid for."""
    blank = Submission(account=account, problem=problem, language=language_named(language))
    current_host().check_submission(blank, is_bulk or not account.is_human)


def why_refused(account: Account, problem: StoredProblem, language: str) -> str | None:
    """For a run, which a person's own limits do not bind."""
    try:
        check_offered(account, problem, language, is_bulk=True)
    except Refused as error:
        return str(error)
    return None


def language_named(spelling: str) -> str:
    try:
        return find_language(spelling).name
    except UnknownLanguage as error:
        raise Refused(str(error)) from None


def _full_at(results: list[Received]) -> int | None:
    return next((at for at, each in enumerate(results) if isinstance(each, TooMany)), None)


def _receive(items: Sequence[NewSubmission], account: Account, caller: Account | None) -> list[Received]:
    arrivals = _arrivals(items, account, caller)
    readable = [each for each in arrivals if isinstance(each, _Arrival)]
    is_grouped = len(readable) == 1 and current_host().submissions_at_once > 1
    admitted = iter([_admit_with_others(readable[0])] if is_grouped else _admit(readable))
    return [next(admitted) if isinstance(each, _Arrival) else each for each in arrivals]


def _arrivals(
    items: Sequence[NewSubmission], account: Account, caller: Account | None
) -> list[_Arrival | Refused]:
    problems = (visible_problems(caller) if caller else StoredProblem.objects).defer("statement")
    codes = {new.problem.strip() for new in items}
    # Where nothing is hidden from a caller, all who come at once can share the query.
    by_code = _by_code(problems, codes) if problems.query.has_filters() else _by_code_with_others(codes)
    arrivals: list[_Arrival | Refused] = []
    for new in items:
        name = new.problem.strip()
        try:
            if name not in by_code and draft_named(name):  # a draft's id comes before a problem's task id
                raise Conflict(f"{name} is a draft: it has no cases yet.")
            submission = _submission(new, account, by_code.get(name) or problem_named(name, problems))
            set_up = new.run or (new.job.run if new.job else None)
            arrivals.append(_Arrival(submission, new.job, set_up, is_operators=not caller))
        except Refused as error:
            arrivals.append(error)
    return arrivals


def _by_code(problems: QuerySet[StoredProblem], codes: set[str]) -> dict[str, StoredProblem]:
    return {each.code: each for each in problems.filter(code__in=codes)}


@Grouped
def _by_code_with_others(wanted: Sequence[set[str]]) -> list[dict[str, StoredProblem]]:
    return [_by_code(StoredProblem.objects.defer("statement"), set().union(*wanted))] * len(wanted)


def _submission(new: NewSubmission, account: Account, problem: StoredProblem) -> Submission:
    language = language_named(new.language)
    source, metadata = storable_text(new.source), storable_json(new.metadata)
    for reason in (metadata.get("finish_reason"), new.job and new.job.finish_reason):
        if is_filtered(reason):
            raise Refused(f"The provider's filter stopped this reply ({reason!s:.40}). It is no attempt.")
    if not account.is_human:
        source = within_limit(source, language, current_host().max_source_length)
    elif len(source) > current_host().max_source_length:  # a person may try again in any case
        raise TooLarge(_too_long())
    submission = Submission(
        account=account, problem=problem, language=language, source=source, metadata=metadata
    )
    if new.idempotency_key:  # one account's keys must not clash with another's
        submission.sample_key = hashlib.sha256(f"{account.pk} {new.idempotency_key}".encode()).hexdigest()
    return submission


def _too_long() -> str:
    return f"The code is longer than the limit of {current_host().max_source_length:,} characters."


@transaction.atomic
def _admit(arrivals: Sequence[_Arrival]) -> list[Received]:
    """They may be of several accounts."""
    accounts = {each.submission.account for each in arrivals}
    # One account's requests take turns, so that a limit holds, and the lower id is the one accepted first.
    lock_accounts(accounts)
    unjudged = Submission.objects.filter(account__in=accounts, verdict=None)
    waiting = Counter(dict(unjudged.values_list("account").annotate(Count("id"))))
    keys = [each.submission.sample_key for each in arrivals if each.submission.sample_key]
    by_key: dict[str | None, list[Submission]] = defaultdict(list)
    for each in Submission.objects.filter(sample_key__in=keys).order_by("id") if keys else ():
        by_key[each.sample_key].append(each)
    runs = Runs()
    full: dict[int, TooMany] = {}  # by account
    results: list[Received] = []
    for batch in batches(arrivals, current_host().submissions_at_once):
        new = []
        for arrival in batch:
            submission, account = arrival.submission, arrival.submission.account_id
            try:
                if account in full:
                    raise full[account]
                if known := _earlier(arrival, by_key[submission.sample_key], runs):
                    results.append(_sent_again(known, arrival))
                    continue
                _check_and_complete(arrival, waiting[account], runs)
            except Refused as error:
                results.append(error)
                if isinstance(error, TooMany):
                    full[account] = error
                continue
            new.append(submission)
            results.append(submission)
            waiting[account] += 1
            if submission.sample_key:
                by_key[submission.sample_key].append(submission)
        try:
            _save(new)
        except Refused as error:  # a site's last judge for it has just left
            results[-len(batch) :] = [error] * len(batch)
    return results


_admit_with_others = Grouped(_admit)


def _earlier(arrival: _Arrival, with_its_key: list[Submission], runs: Runs) -> Submission | None:
    if with_its_key and arrival.set_up:
        run = runs.of(arrival.submission.account, arrival.set_up)
        with_its_key = [each for each in with_its_key if each.run_id == run.pk]
    return next(iter(with_its_key), None)


def _sent_again(known: Submission, arrival: _Arrival) -> Submission:
    fields = ("problem_id", "language", "source")
    is_same = all(getattr(known, name) == getattr(arrival.submission, name) for name in fields)
    # The commands make their keys from the reply, from which another release may take other code.
    if not (is_same or arrival.is_operators):
        owner = f"submission {known.pk}" if known.pk else "one just before it"
        raise Conflict(f"This idempotency key belongs to {owner}, which is a different one.")
    # A fault used up nothing, so sending it again is a new try. The commands queue theirs all at once.
    if known.verdict in FAULTS and not arrival.is_operators:
        current_host().rejudge(Submission.objects.filter(pk=known.pk))
        known.refresh_from_db()
    return known


def _check_and_complete(arrival: _Arrival, waiting: int, runs: Runs) -> None:
    submission, sent = arrival.submission, arrival.transcript
    current_host().check_submission(
        submission, is_bulk=arrival.is_operators or not submission.account.is_human
    )
    if not arrival.is_operators and waiting >= (limit := arena_settings().max_waiting):
        raise TooMany(f"An account may have {limit:,} submissions waiting at a time.")
    submission.pk = None  # a group that failed may have left it one
    if sent:
        columns = storable_json(sent.model_dump(exclude={"run"}))
        submission.transcript = Transcript(submission=submission, **columns)
    submission.run = runs.of(submission.account, arrival.set_up) if arrival.set_up else None


@transaction.atomic
def _save(submissions: list[Submission]) -> None:
    """On a site, models queue behind people."""
    if not submissions:
        return
    transcripts = [each.transcript for each in submissions if hasattr(each, "transcript")]
    discount_informed(submissions)
    current_host().submit(submissions, is_bulk=not any(each.account.is_human for each in submissions))
    Transcript.objects.bulk_create(transcripts, 50)
