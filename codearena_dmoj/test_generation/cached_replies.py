"""Asking a model through a cache, within a budget."""

import hashlib
import json
import os
import threading
from collections.abc import Sequence

from codearena_dmoj.common.progress import warn
from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.llm.extraction import extract_code
from codearena_dmoj.llm.faults import Hopeless
from codearena_dmoj.llm.provider import Provider
from codearena_dmoj.llm.questions import Question, question_of
from codearena_dmoj.llm.settings import ModelSettings
from codearena_dmoj.models import CachedReply
from judge_executors.problem import Problem
from testgen.model_programs import Model


class Replies:
    """Threads may share one. `calls` and `tokens` count only what was not in the cache."""

    def __init__(self, settings: ModelSettings, token_budget: int | None, asks_again: bool) -> None:
        self._settings, self._token_budget, self._asks_again = settings, token_budget, asks_again
        self._provider = Provider(settings, warn)
        self._lock = threading.Lock()
        self.calls = self.tokens = 0

    def model_for(self, bundle: Problem) -> Model:
        def question_about(name: str) -> Question:
            solving = question_of(bundle, "python")
            return solving if name == solving.entry_point else Question("", "python", "function", name)

        def ask(prompt: str, names: Sequence[str]) -> str:
            reply = self._reply(storable_text(prompt))
            # Each function may have a block of its own.
            return "\n".join(dict.fromkeys(extract_code(reply, question_about(name)) for name in names))

        return Model(self._settings.model, ask)

    def _reply(self, prompt: str) -> str:
        settings = self._settings
        server = settings.base_url or os.environ.get("OPENAI_BASE_URL")
        key = hashlib.sha256(json.dumps([server, settings.model, prompt]).encode()).hexdigest()
        if not self._asks_again and (cached := CachedReply.objects.filter(key=key).first()):
            return cached.text
        if self._token_budget is not None and self.tokens >= self._token_budget:
            raise Hopeless(f"The budget of {self._token_budget:,} tokens is spent. Run it again to go on.")
        reply = self._provider.ask(prompt)
        text = storable_text(reply.text)
        with self._lock:
            CachedReply.objects.update_or_create(key=key, defaults={"text": text})
            self.calls += 1
            self.tokens += reply.tokens
        return text
