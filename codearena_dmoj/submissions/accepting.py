"""The one way in for code, from the API and from files alike."""

import hashlib
from collections.abc import Sequence
from typing import Any

from django.db import transaction

from codearena_dmoj.access.showings import discount_informed
from codearena_dmoj.errors import Refused, TooLarge
from codearena_dmoj.hosts import current_host
from codearena_dmoj.llm.faults import is_filtered
from codearena_dmoj.llm.sizes import within_limit
from codearena_dmoj.locks import lock_accounts
from codearena_dmoj.models import Account, StoredProblem, Submission
from codearena_dmoj.storable import storable_json, storable_text
from judge_executors.languages import UnknownLanguage, find_language


def language_named(spelling: str) -> str:
    try:
        return find_language(spelling).name
    except UnknownLanguage as error:
        raise Refused(str(error)) from None


def new_submission(
    account: Account,
    problem: StoredProblem,
    language: str,
    source: str,
    metadata: dict[str, Any] | None = None,
) -> Submission:
    """Unsaved."""
    language = language_named(language)
    source, metadata = storable_text(source), storable_json(metadata or {})
    refuse_filtered(metadata.get("finish_reason"))
    if not account.is_human:  # a person is refused instead, and may try again in any case
        source = within_limit(source, language, current_host().max_source_length)
    return Submission(account=account, problem=problem, language=language, source=source, metadata=metadata)


def refuse_filtered(finish_reason: object) -> None:
    if is_filtered(finish_reason):
        raise Refused(f"The provider's filter stopped this reply ({finish_reason!s:.40}). It is no attempt.")


def sample_key(account: Account, idempotency_key: str) -> str:
    """One account's keys cannot clash with another's."""
    return hashlib.sha256(f"{account.pk} {idempotency_key}".encode()).hexdigest()


def check_submission(submission: Submission, is_bulk: bool = False) -> None:
    """Raises `Refused` if it cannot be judged here."""
    host = current_host()
    if len(submission.source) > host.max_source_length:
        raise TooLarge(f"The code is longer than the limit of {host.max_source_length:,} characters.")
    host.check_submission(submission, is_bulk)


@transaction.atomic
def accept(submissions: Sequence[Submission], is_bulk: bool = False) -> list[Submission]:
    """Saves and queues checked submissions, in the order of acceptance. Gives those known already."""
    # One account's requests take turns, so that the lower id is always the one accepted first.
    lock_accounts([submission.account for submission in submissions])
    keys = [submission.sample_key for submission in submissions if submission.sample_key]
    known = dict(Submission.objects.filter(sample_key__in=keys).values_list("sample_key", "id"))
    for submission in submissions:
        submission.pk = known.get(submission.sample_key)
    new = [submission for submission in submissions if not submission.pk]
    discount_informed(new)
    current_host().submit(new, is_bulk)
    return [submission for submission in submissions if submission.sample_key in known]
