"""What a provider's error means. Providers agree on little, so both its status and its words are read."""

import email.utils
import math
import re
import time
from collections.abc import Mapping

NO_CREDIT = re.compile(r"(?i)insufficient.(?:quota|credit|balance|funds)|credit balance|billing.hard.limit")
DAILY_LIMIT = re.compile(r"(?i)per.?day|daily")
WRONG_KEY = re.compile(r"(?i)api.?key.{0,20}(?:invalid|not valid|expired)|(?:invalid|incorrect).api.?key")
UNKNOWN_MODEL = re.compile(
    r"(?i)model.{0,200}(?:not.found|not exist)|(?:unknown|invalid|not a valid|no such).model"
)
FILTERED = re.compile(r"(?i)content.(?:filter|policy|management)|flagged")
TOO_LONG = re.compile(r"(?i)context|too long|too large")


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


def fault_of(status: int, said: str, body: str, headers: Mapping[str, str]) -> ProviderError:
    """`said` is the provider's message, and `body` all of its answer."""
    message = f"HTTP {status}: {said}"
    if status == 402 or NO_CREDIT.search(body) or (status == 429 and DAILY_LIMIT.search(body)):
        return Hopeless(f"The provider's quota is spent. {message}")
    if status in (408, 409, 429) or status >= 500:
        return Passing(message, _asked_wait(headers, body))
    if status != 401 and FILTERED.search(body):
        return PromptRefused(message)
    if status != 401 and (status == 413 or TOO_LONG.search(body)):
        return PromptTooLong(message)
    if status in (401, 403) or WRONG_KEY.search(body):
        return Hopeless(f"The provider refuses the API key. {message}")
    if status in (404, 405) or UNKNOWN_MODEL.search(body):
        return Hopeless(f"The provider does not know this model, or the base URL is wrong. {message}")
    return ProviderError(message)


def _asked_wait(headers: Mapping[str, str], body: str) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        try:
            if math.isfinite(seconds := float(headers[name]) * unit):
                return max(0, seconds)
        except (KeyError, ValueError):
            continue
    if date := email.utils.parsedate_tz(headers.get("retry-after", "")):
        return max(0, email.utils.mktime_tz(date) - time.time())
    in_words = re.search(r"(?i)(?:try again|retry) in (\d{1,9}(?:\.\d+)?) ?(ms|s)", body)
    return float(in_words[1]) / (1000 if in_words[2] == "ms" else 1) if in_words else None
