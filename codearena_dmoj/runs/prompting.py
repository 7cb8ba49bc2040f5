"""Prompt submissions: an account sends a prompt, and a model of the curator's choice writes the code."""

import datetime
import logging
import threading

from django.db import transaction
from django.utils import timezone

from codearena_dmoj.client import inputs
from codearena_dmoj.errors import Refused, TooLarge, TooMany
from codearena_dmoj.llm.extraction import extract_code
from codearena_dmoj.llm.faults import PromptRefused, ProviderError
from codearena_dmoj.llm.prompts import FIELD, Template
from codearena_dmoj.locks import lock_accounts
from codearena_dmoj.models import Account, PromptUse, StoredProblem, Submission
from codearena_dmoj.settings import PromptModel, arena_settings
from codearena_dmoj.storable import storable_text
from codearena_dmoj.submissions.accepting import check_submission, new_submission
from codearena_dmoj.submissions.jobs import accept_with_jobs, attach_transcript, question_for, transcript_of

MAX_PROMPT_LENGTH = 50_000
MAX_FIELDS = 10
RETRY_AFTER_SECONDS = 3600
QUOTA_PERIOD = datetime.timedelta(days=1)

logger = logging.getLogger(__name__)
# Each request waits for its model, so some of the server's threads must stay free for the rest.
_under_way = threading.BoundedSemaphore(4)


class ModelFailed(Refused):
    status = 502


def submit_prompt(
    account: Account, problem: StoredProblem, language: str, text: str, model: str | None
) -> Submission:
    """The text may use the fields of a template."""
    settings = _model_named(model)
    blank = new_submission(account, problem, language, "")
    check_submission(blank, is_bulk=not account.is_human)
    prompt = _filled(text, blank)
    if not _under_way.acquire(blocking=False):
        raise TooMany("The arena is busy with other prompts. Try again in a moment.")
    try:
        submission = _answer(prompt, blank, settings)
    finally:
        _under_way.release()
    check_submission(submission, is_bulk=True)  # it is paid for, so the site's rate limit is behind it
    accept_with_jobs([submission], is_bulk=not account.is_human)
    return submission


def _model_named(name: str | None) -> PromptModel:
    models = arena_settings().prompt_models
    if not models:
        raise Refused("This arena takes no prompts: its curator has set up no model for them.")
    if name and name not in models:
        raise Refused(f'There is no model "{name[:200]}" here. Use one of: {", ".join(models)}.')
    return models[name or next(iter(models))]


def _filled(text: str, blank: Submission) -> str:
    if not text.strip():
        raise Refused("The prompt is empty.")
    question = question_for(blank.problem, blank.language)
    # A field stands for much more text than it takes.
    if len(text) > MAX_PROMPT_LENGTH or len(FIELD.findall(text)) > MAX_FIELDS:
        raise TooLarge(f"A prompt may have {MAX_PROMPT_LENGTH:,} characters and {MAX_FIELDS} fields.")
    return Template("own", storable_text(text)).prompt_for(question)


def _answer(prompt: str, blank: Submission, settings: PromptModel) -> Submission:
    from codearena_dmoj.llm.provider import Provider  # the SDK is slow to load, and most arenas never need it

    use = _take_from_quota(blank.account)
    try:
        provider = Provider(settings)
        reply = provider.ask(prompt)
    except ProviderError as error:
        use.delete()
        # The provider's words are for the operator: they may name the account that pays.
        logger.error("The model %s gave no reply to a prompt: %s", settings.model, error)
        if isinstance(error, PromptRefused):
            raise Refused("The model's provider refuses this prompt, for its length or content.") from None
        raise ModelFailed("The model gave no reply. It used up no attempt, and none of the quota.") from None
    run = inputs.RunSetUp(model=settings.model, provider=provider.host, settings=settings.sampling)
    source = extract_code(reply.text, question_for(blank.problem, blank.language))
    submission = new_submission(blank.account, blank.problem, blank.language, source)
    attach_transcript(submission, transcript_of(reply).model_copy(update={"run": run}))
    return submission


@transaction.atomic
def _take_from_quota(account: Account) -> PromptUse:
    lock_accounts([account])  # its requests take turns
    quota = arena_settings().prompts_per_day
    if account.prompt_uses.filter(created_at__gt=timezone.now() - QUOTA_PERIOD).count() >= quota:
        raise TooMany(f"An account may send {quota} prompts in 24 hours.", RETRY_AFTER_SECONDS)
    return PromptUse.objects.create(account=account)
