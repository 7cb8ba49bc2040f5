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

from codearena_dmoj.llm.bodies import ErrorInReply, joined, message_in
from codearena_dmoj.llm.cut_prompts import was_cut
from codearena_dmoj.llm.faults import (
    Hopeless,
    Passing,
    PromptTooLong,
    ProviderError,
    RateLimited,
    fault_of,
)
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.llm.settings import ModelSettings, checked_url

FIRST_WAIT_SECONDS = 0.5
RATE_LIMIT_FACTOR = 8  # so that the usual retries outlast a limit for each minute
LONGEST_BACKOFF_SECONDS = 60
LONGEST_ASKED_WAIT_SECONDS = 900  # a longer one is a quota, not a rate limit
MAX_MESSAGE_LENGTH = 500
MOST_STOPS_SENT = 4  # OpenAI takes no more. The reply is cut at all of them here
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

    def ask(self, prompt: str, later: Sequence[str] = (), stop: Sequence[str] = ()) -> Reply:
        """`later` is what the model and we have said since. Raises `ProviderError`, after retries."""
        stop = self._settings.stop or stop
        failures, reply_count = 0, self._reply_count
        while True:
            try:
                if reply := self._request([prompt, *later], self._sampling, stop):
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

    def _request(self, texts: Sequence[str], sampling: dict[str, Any], stop: Sequence[str]) -> Reply | None:
        """None if a field was refused, and has been mended for the next request."""
        began = time.monotonic()
        messages = [{"role": ROLES[at % 2], "content": text} for at, text in enumerate(texts)]
        system = self._settings.system
        messages[:0] = [{"role": "system", "content": system}] if system else []
        sent = sampling | ({"stop": list(stop[:MOST_STOPS_SENT])} if stop else {})
        try:
            chunks = list(self._chunks(messages, sent))
            latency_ms = round((time.monotonic() - began) * 1000, 1)
            found = joined(chunks)
            self._refuse_if_cut(messages, found.get("prompt_tokens"), chunks[0].get("system_fingerprint"))
        except ProviderError:
            raise
        except openai.APIStatusError as error:
            if error.status_code in (400, 422) and self._mend(sampling, message_in(error.body)):
                return None
            raise self._fault(error.status_code, error.body, error.response.headers) from None
        except ErrorInReply as error:
            raise self._fault(error.status, error.body, {}) from None
        except Exception as error:  # a broken stream or body raises whatever the SDK's own libraries do
            cause = f"{error} {error.__cause__ or ''}".strip()
            raise Passing(f"No usable reply from {self.host}: {self._redacted(cause)}") from None
        for name in ("text", "reasoning"):
            found[name] = self._without_secrets(found[name], SHORTEST_REAL_KEY)
        if ends := [at for each in stop if (at := found["text"].find(each)) >= 0]:
            found |= {"text": found["text"][: min(ends)], "finish_reason": "stop"}
        sent |= {"system": system} if system else {}
        return Reply(prompt=texts[0], settings=sent, latency_ms=latency_ms, **found)

    def _refuse_if_cut(self, messages: list[dict[str, str]], tokens: int | None, fingerprint: object) -> None:
        if tokens and was_cut(self._client, self._settings.model, messages, tokens, fingerprint):
            raise PromptTooLong(
                f"The server cut the prompt to {tokens:,} tokens, so the model did not see all of it. "
                "Give it a longer context: for Ollama, set OLLAMA_CONTEXT_LENGTH where it is started."
            )

    def _chunks(self, messages: list[dict[str, str]], sampling: dict[str, Any]) -> Iterable[dict[str, Any]]:
        request: dict[str, Any] = {"model": self._settings.model, "extra_body": sampling}
        route: Any = self._client.completions if self._settings.completions else self._client.chat.completions
        request |= (
            {"prompt": messages[0]["content"]} if self._settings.completions else {"messages": messages}
        )
        if not self._settings.stream:
            yield json.loads(route.with_raw_response.create(**request).content)
            return
        with route.create(**request, stream=True, stream_options={"include_usage": True}) as stream:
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
        return fault_of(status, self._redacted(message_in(body)), str(body)[:10_000], headers)

    def _redacted(self, message: str) -> str:
        return " ".join(self._without_secrets(message, shortest=4).split())[:MAX_MESSAGE_LENGTH]

    def _without_secrets(self, text: str, shortest: int) -> str:
        for secret in self._secrets:
            if len(secret) >= shortest:
                text = text.replace(secret, "[secret]")
        return text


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
