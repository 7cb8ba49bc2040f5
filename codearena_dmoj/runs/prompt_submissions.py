"""Prompt submissions: an account sends a prompt, and a model of the curator's choice writes the code."""

import datetime
import logging
import threading

from django.db import transaction
from django.utils import timezone

from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.core.locks import lock_accounts
from codearena_dmoj.core.settings import PromptModel, arena_settings
from codearena_dmoj.errors import Refused, TooLarge, TooMany
from codearena_dmoj.llm.extraction import extract_code
from codearena_dmoj.llm.faults import PromptRefused, ProviderError
from codearena_dmoj.llm.prompts import FIELD, Template
from codearena_dmoj.llm.questions import Question
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.models import Account, PromptUse, StoredProblem, Submission
from codearena_dmoj.problems.lookup import question_for
from codearena_dmoj.runs.transcripts import transcript_of
from codearena_dmoj.submissions.intake import check_offered, language_named, receive
from codearena_dmoj.wire.inputs import NewSubmission, RunSetUp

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
    check_offered(account, problem, language)
    question = question_for(problem, language_named(language))
    prompt = _filled(text, question)
    if not _under_way.acquire(blocking=False):
        raise TooMany("The arena is busy with other prompts. Try again in a moment.")
    try:
        reply, set_up = _answer(prompt, account, settings)
    finally:
        _under_way.release()
    new = NewSubmission(
        problem=problem.code,
        language=language,
        source=extract_code(reply.text, question),
        run=set_up,
        job=transcript_of(reply),
    )
    (received,) = receive([new], account, None)  # it is paid for, so the limits on senders are behind it
    if isinstance(received, Refused):
        raise received
    return received


def _model_named(name: str | None) -> PromptModel:
    models = arena_settings().prompt_models
    if not models:
        raise Refused("This arena takes no prompts: its curator has set up no model for them.")
    if name and name not in models:
        raise Refused(f'There is no model "{name[:200]}" here. Use one of: {", ".join(models)}.')
    return models[name or next(iter(models))]


def _filled(text: str, question: Question) -> str:
    if not text.strip():
        raise Refused("The prompt is empty.")
    # A field stands for much more text than it takes.
    if len(text) > MAX_PROMPT_LENGTH or len(FIELD.findall(text)) > MAX_FIELDS:
        raise TooLarge(f"A prompt may have {MAX_PROMPT_LENGTH:,} characters and {MAX_FIELDS} fields.")
    return Template("own", storable_text(text)).prompt_for(question)


def _answer(prompt: str, account: Account, settings: PromptModel) -> tuple[Reply, RunSetUp]:
    from codearena_dmoj.llm.provider import Provider  # the SDK is slow to load, and most arenas never need it

    use = _take_from_quota(account)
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
    return reply, RunSetUp(
        name="prompts", model=settings.model, provider=provider.host, settings=settings.sampling
    )


@transaction.atomic
def _take_from_quota(account: Account) -> PromptUse:
    lock_accounts([account])  # its requests take turns
    quota = arena_settings().prompts_per_day
    if account.prompt_uses.filter(created_at__gt=timezone.now() - QUOTA_PERIOD).count() >= quota:
        raise TooMany(f"An account may send {quota} prompts in 24 hours.", RETRY_AFTER_SECONDS)
    return PromptUse.objects.create(account=account)
