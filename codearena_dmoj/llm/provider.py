"""Calls to an OpenAI-compatible server."""

import json
import os
import random
import re
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import openai

from codearena_dmoj.llm.cut_prompts import was_cut
from codearena_dmoj.llm.faults import (
    Hopeless,
    Passing,
    PromptRefused,
    PromptTooLong,
    ProviderError,
    RateLimited,
    fault_of,
    is_filtered,
)
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.llm.settings import ModelSettings, checked_url

FIRST_WAIT_SECONDS = 0.5
RATE_LIMIT_FACTOR = 8  # so that the usual retries outlast a limit for each minute
LONGEST_BACKOFF_SECONDS = 60
LONGEST_ASKED_WAIT_SECONDS = 900  # a longer one is a quota, not a rate limit
MAX_MESSAGE_LENGTH = 500
ROLES = ("user", "assistant")
SHORTEST_REAL_KEY = 16  # a shorter one, such as "EMPTY", may be in a reply by chance
# What to send in place of a field that a model refuses.
SUBSTITUTES = {"max_tokens": "max_completion_tokens", "temperature": None, "top_p": None}
REFUSAL = re.compile(r"(?i)unsupported|not (?:be )?(?:support|allow|permit|specif)|deprecated|only|unknown")


class Provider:
    """Threads may share one. `notify` is told of each wait, and of each field that is dropped."""

    def __init__(self, settings: ModelSettings, notify: Callable[[str], None] = lambda _: None) -> None:
        self._settings, self._notify = settings, notify
        self._sampling = settings.sampling
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._reply_count = 0
        url, key = _url_of(settings), _key_of(settings)
        if not url and not key:
            raise Hopeless(f"Set {settings.api_key_env}, or give the base URL of a server that needs no key.")
        parts = urlsplit(url or "")
        query = dict(parse_qsl(parts.query))
        in_url = [parts.username, parts.password, unquote(parts.password or ""), *query.values()]
        self._secrets = sorted(filter(None, [key, *in_url]), key=len, reverse=True)
        # The SDK's own retries would be silent, and would repeat a request that a spent quota refused.
        self._client = openai.OpenAI(
            api_key=key or "none",
            base_url=parts._replace(query="").geturl() or None,
            default_query=query,
            timeout=settings.timeout,
            max_retries=0,
        )
        self.host: str = self._client.base_url.host

    def ask(self, prompt: str, later: Sequence[str] = ()) -> Reply:
        """`later` is what the model and we have said since. Raises `ProviderError`, after retries."""
        failures, reply_count = 0, self._reply_count
        while True:
            try:
                if reply := self._request([prompt, *later], self._sampling):
                    self._reply_count += 1
                    return reply
            except Passing as fault:
                # While other threads get replies, this one is only waiting for its turn.
                is_queueing = isinstance(fault, RateLimited) and reply_count != self._reply_count
                failures, reply_count = 1 if is_queueing else failures + 1, self._reply_count
                self._wait_after(fault, failures)

    def stop(self) -> None:
        """Ends all waits for a retry. Requests that are under way go on, since they are paid for."""
        self._stopped.set()

    def _wait_after(self, fault: Passing, failures: int) -> None:
        first = FIRST_WAIT_SECONDS * (RATE_LIMIT_FACTOR if isinstance(fault, RateLimited) else 1)
        backoff = min(LONGEST_BACKOFF_SECONDS, first * 2 ** (failures - 1))
        seconds = backoff * random.uniform(0.75, 1) if fault.wait_seconds is None else fault.wait_seconds
        if seconds > LONGEST_ASKED_WAIT_SECONDS:
            raise Hopeless(f"The provider asks for a wait of {seconds / 60:,.0f} minutes. {fault}")
        if failures > self._settings.retries or self._stopped.is_set():
            raise fault
        self._notify(f"{fault} (trying again in {seconds:.1f} s)")
        if self._stopped.wait(seconds):
            raise fault

    def _request(self, texts: Sequence[str], sampling: dict[str, Any]) -> Reply | None:
        """None if a field was refused, and has been mended for the next request."""
        began = time.monotonic()
        messages = [{"role": ROLES[at % 2], "content": text} for at, text in enumerate(texts)]
        try:
            chunks = list(self._chunks(messages, sampling))
            latency_ms = round((time.monotonic() - began) * 1000, 1)
            found = _joined(chunks)
            self._refuse_if_cut(messages, found.get("prompt_tokens"), chunks[0].get("system_fingerprint"))
        except ProviderError:
            raise
        except openai.APIStatusError as error:
            if error.status_code in (400, 422) and self._mend(sampling, _message_in(error.body)):
                return None
            raise self._fault(error.status_code, error.body, error.response.headers) from None
        except _ErrorInReply as error:
            raise self._fault(error.status, error.body, {}) from None
        except Exception as error:  # a broken stream or body raises whatever the SDK's own libraries do
            cause = f"{error} {error.__cause__ or ''}".strip()
            raise Passing(f"No usable reply from {self.host}: {self._redacted(cause)}") from None
        for name in ("text", "reasoning"):
            found[name] = self._without_secrets(found[name], SHORTEST_REAL_KEY)
        return Reply(prompt=texts[0], settings=sampling, latency_ms=latency_ms, **found)

    def _refuse_if_cut(self, messages: list[dict[str, str]], tokens: int | None, fingerprint: object) -> None:
        if tokens and was_cut(self._client, self._settings.model, messages, tokens, fingerprint):
            raise PromptTooLong(
                f"The server cut the prompt to {tokens:,} tokens, so the model did not see all of it. "
                "Give it a longer context: for Ollama, set OLLAMA_CONTEXT_LENGTH where it is started."
            )

    def _chunks(self, messages: list[dict[str, str]], sampling: dict[str, Any]) -> Iterable[dict[str, Any]]:
        chat = self._client.chat.completions
        request: dict[str, Any] = {
            "model": self._settings.model,
            "messages": messages,
            "extra_body": sampling,
        }
        if not self._settings.stream:
            yield json.loads(chat.with_raw_response.create(**request).content)
            return
        with chat.create(**request, stream=True, stream_options={"include_usage": True}) as stream:
            chunks = [chunk.to_dict(warnings=False) for chunk in stream]
        if not any(choice.get("finish_reason") for each in chunks for choice in each.get("choices") or ()):
            raise ValueError("the stream ended early")
        yield from chunks

    def _mend(self, sent: dict[str, Any], said: str) -> bool:
        for name, substitute in SUBSTITUTES.items():
            is_refused = substitute in said if substitute else name in said.lower() and REFUSAL.search(said)
            # A server may name both fields when it only finds the number too large.
            if name not in sent or not is_refused or (substitute and "too large" in said):
                continue
            with self._lock:
                if name in self._sampling:
                    kept = {field: value for field, value in self._sampling.items() if field != name}
                    self._sampling = kept | ({substitute: sent[name]} if substitute else {})
                    instead = f"{substitute} is sent instead" if substitute else "it is left out"
                    self._notify(f"{self._settings.model} refuses {name}, so {instead}.")
            return True
        return False

    def _fault(self, status: int, body: object, headers: Any) -> ProviderError:
        return fault_of(status, self._redacted(_message_in(body)), str(body)[:10_000], headers)

    def _redacted(self, message: str) -> str:
        return " ".join(self._without_secrets(message, shortest=4).split())[:MAX_MESSAGE_LENGTH]

    def _without_secrets(self, text: str, shortest: int) -> str:
        for secret in self._secrets:
            if len(secret) >= shortest:
                text = text.replace(secret, "[secret]")
        return text


class _ErrorInReply(Exception):
    """Gateways send another server's error with the status 200."""

    def __init__(self, body: Any) -> None:
        code = body.get("code") if isinstance(body, dict) else None
        self.body, self.status = body, code if isinstance(code, int) and 400 <= code < 600 else 502


def _url_of(settings: ModelSettings) -> str | None:
    url = settings.base_url or os.environ.get("OPENAI_BASE_URL")
    try:
        return checked_url(url) if url else None
    except ValueError as error:
        raise Hopeless(f"OPENAI_BASE_URL is wrong: {error}.") from None


def _key_of(settings: ModelSettings) -> str:
    key = os.environ.get(settings.api_key_env, "").strip()
    if not key and "api_key_env" in settings.model_fields_set:
        raise Hopeless("The environment variable that is named for the API key is not set.")
    if not (key.isascii() and key.isprintable()):
        raise Hopeless(f"{settings.api_key_env} holds characters that no API key has.")
    return key


def _message_in(body: object) -> str:
    while isinstance(body, dict | list) and body:
        inner = body[0] if isinstance(body, list) else body.get("message") or body.get("error")
        if not inner:
            break
        body = inner
    return str(body or "no message")


def _joined(chunks: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """The fields of a `Reply`, from a whole completion or the chunks of a stream."""
    text, reasoning, finish_reason, has_message = [], [], "", False
    usage: dict[str, Any] = {}
    for chunk in chunks:
        choice = (chunk.get("choices") or [{}])[0]
        if error := chunk.get("error") or choice.get("error"):
            raise _ErrorInReply(error)
        message = choice.get("message") or choice.get("delta") or {}
        has_message |= bool(message)
        text.append(_text_of(message.get("content")) or message.get("refusal") or "")
        reasoning.append(_text_of(message.get("reasoning_content") or message.get("reasoning")))
        finish_reason = choice.get("finish_reason") or finish_reason
        usage = chunk.get("usage") or usage
    if is_filtered(finish_reason):
        raise PromptRefused(f"Its filter stopped the reply ({finish_reason[:40]}).")
    if not has_message or finish_reason in ("error", "abort", "insufficient_system_resource"):
        raise ValueError("it has no choices, or the server gave up")
    texts = {"text": "".join(text), "reasoning": "".join(reasoning)}
    return {**texts, "finish_reason": str(finish_reason)[:40], **_token_counts(usage)}


def _token_counts(usage: dict[str, Any]) -> dict[str, int]:
    """Here reasoning is part of the completion. Some providers have it only in the total, or apart."""
    given = usage | (usage.get("completion_tokens_details") or {})
    names = ("prompt_tokens", "completion_tokens", "reasoning_tokens", "total_tokens")
    counts = {
        name: given[name] for name in names if type(given.get(name)) is int and 0 <= given[name] < 2**30
    }
    completion, reasoning = counts.get("completion_tokens", 0), counts.get("reasoning_tokens", 0)
    in_total = counts.pop("total_tokens", 0) - counts.get("prompt_tokens", 0)
    if whole := max(in_total, completion + reasoning if reasoning > completion else completion):
        counts["completion_tokens"] = whole
    return counts


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""
