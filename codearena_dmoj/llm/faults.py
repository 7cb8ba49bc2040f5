"""What a provider's error means. Its status decides, and its words only tell apart what shares a status."""

import email.utils
import math
import re
import time
from collections.abc import Mapping

NO_CREDIT = re.compile(
    r"(?i)insufficient.(?:quota|credit|balance|funds)|credit balance|billing.hard.limit|arrearage"
)
# Whatever else they say. Gemini lists every quota that is passed, and asks for a short wait all the same.
SURELY_SPENT = re.compile(r"(?i)quotaId\W{1,9}\w{0,80}PerDay|free allocated quota")
# DashScope sends its limit of tokens a minute as `insufficient_quota`, with one of the last four.
BRIEF_LIMIT = re.compile(
    r"(?i)per.?(?:min|sec)|/ ?min|\b[RT]P[MS]\b|throttling|allocated quota|#token-limit|model-studio"
)
DAILY_LIMIT = re.compile(r"(?i)per.?day|daily.(?:\w{1,20}.){0,2}(?:limit|quota)|\b[RT]PD\b")
WRONG_KEY = re.compile(r"(?i)api.?key.{0,20}(?:invalid|not valid|expired)|(?:invalid|incorrect).api.?key")
UNKNOWN_MODEL = re.compile(
    r"(?i)model.{0,200}(?:not.found|not exist)|(?:unknown|invalid|not a valid|no such).model"
)
FLAGGED_PROMPT = re.compile(r"(?i)flagged_input|(?:input|prompt) (?:was|is|has been) flagged")
FILTERED = re.compile(
    r"(?i)content.(?:filter|policy|management|exists.risk)|data.?inspection.?failed|inappropriate content"
    r"|invalid_prompt|flagged"
)
TOO_LONG = re.compile(
    r"(?i)context.(?:length|window|size|limit)|too long|too many (?:input )?tokens|range of input length"
    r"|(?:input|prompt|request|message)s? [^']{0,40}(?:too large|exceed)|reduce the length"
)
NAMES_MAX_TOKENS = re.compile(r"(?i)max_?(?:completion_|output_?|new_)?tokens")
NAMES_THE_PROMPT = re.compile(r"(?i)\binputs?\b|prompt|in the messages|maximum context length")
ASKED_AND_CONTEXT = re.compile(r"too large: (\d{1,9})\D{1,80}context length is (\d{1,9})")
WAIT = re.compile(
    r"(?i)(?:(?:try again|retry) (?:in|after) |retryDelay\W{1,9})((?:[\d.]{1,20} ?[a-z]{1,12} ?){1,3})"
)
WAIT_PART = re.compile(r"(?i)(\d+(?:\.\d+)?) ?(ms|milli|[hms])")
UNIT_SECONDS = {"ms": 0.001, "milli": 0.001, "s": 1, "m": 60, "h": 3600}
# As the `finish_reason` of a reply that the provider withheld or broke off.
FILTER_REASON = re.compile(
    r"(?i)content.?filter|safety|recitation|prohibited_content|blocklist|spii|sensitive|guardrail"
)


class ProviderError(Exception):
    """There is no reply, through no fault of the model. The message holds no secret."""


class PromptRefused(ProviderError):
    """The cause lies in this prompt. Others may work."""


class PromptTooLong(PromptRefused):
    """It does not fit the model's context."""


class Hopeless(ProviderError):
    """No request will work until someone acts."""


class Passing(ProviderError):
    """The same request may work later."""

    def __init__(self, message: str, wait_seconds: float | None = None) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


class RateLimited(Passing):
    """It passes within a minute or so."""


def is_filtered(finish_reason: object) -> bool:
    return isinstance(finish_reason, str) and bool(FILTER_REASON.match(finish_reason))


def fault_of(status: int, said: str, body: str, headers: Mapping[str, str]) -> ProviderError:
    """`said` is the provider's message, and `body` all of its answer."""
    message = f"HTTP {status}: {said}"
    spent = Hopeless(f"The provider's quota is spent. {message}")
    wrong_key = Hopeless(f"The provider refuses the API key. {message}")
    unknown_model = Hopeless(f"The provider does not know this model, or the base URL is wrong. {message}")
    if status == 429:
        wait = _asked_wait(headers, body)
        is_brief = wait is not None or BRIEF_LIMIT.search(body)
        is_lasting = not is_brief and (NO_CREDIT.search(body) or DAILY_LIMIT.search(body))
        return spent if is_lasting or SURELY_SPENT.search(body) else RateLimited(message, wait)
    if status in (408, 409) or status >= 500:
        return Passing(message, _asked_wait(headers, body))
    if status == 403 and FLAGGED_PROMPT.search(body):  # OpenRouter's moderation
        return PromptRefused(message)
    if status in (401, 403):
        return spent if NO_CREDIT.search(body) else wrong_key
    by_status = {402: spent, 404: unknown_model, 405: unknown_model, 413: PromptTooLong(message)}
    if status in by_status:
        return by_status[status]
    if _asks_for_too_many_tokens(said):
        return Hopeless(f"The provider refuses this max_tokens. {message}")
    by_words = [
        (NO_CREDIT, spent),
        (WRONG_KEY, wrong_key),
        (UNKNOWN_MODEL, unknown_model),
        (FILTERED, PromptRefused(message)),
        (TOO_LONG, PromptTooLong(message)),
    ]
    return next((fault for words, fault in by_words if words.search(body)), ProviderError(message))


def _asks_for_too_many_tokens(said: str) -> bool:
    """For any prompt, unlike where the prompt and the reply only fail to fit together."""
    if sizes := ASKED_AND_CONTEXT.search(said):
        return int(sizes[1]) >= int(sizes[2])
    return bool(NAMES_MAX_TOKENS.search(said)) and not NAMES_THE_PROMPT.search(said)


def _asked_wait(headers: Mapping[str, str], body: str) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        try:
            if math.isfinite(seconds := float(headers[name]) * unit):
                return max(0, seconds)
        except (KeyError, ValueError):
            continue
    if date := email.utils.parsedate_tz(headers.get("retry-after", "")):
        return max(0, email.utils.mktime_tz(date) - time.time())
    in_words = WAIT.search(body)
    parts = WAIT_PART.findall(in_words[1]) if in_words else []
    return sum(float(count) * UNIT_SECONDS[unit.lower()] for count, unit in parts) if parts else None
