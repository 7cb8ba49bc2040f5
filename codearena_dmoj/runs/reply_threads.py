"""Asking a model for many replies at once, in threads."""

import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from codearena_dmoj.common.progress import warn
from codearena_dmoj.llm.faults import Hopeless, PromptRefused, ProviderError
from codearena_dmoj.llm.provider import Provider
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.runs.conversations import Conversation, is_finished
from codearena_dmoj.wire.runs import Slot
from judge_executors.results import JudgeFault

MAX_FAILURES_IN_A_ROW = 16  # each after all its retries

Arrival = tuple[Slot, Reply | ProviderError | JudgeFault]


@dataclass
class Budget:
    """In tokens."""

    spent: int
    limit: float

    @property
    def is_spent(self) -> bool:
        return self.spent >= self.limit


class Asking:
    """A thread sees one conversation to its end before it begins another."""

    def __init__(
        self, provider: Provider, samples: Iterator[tuple[Slot, Conversation]], budget: Budget
    ) -> None:
        self._provider, self._samples = provider, samples
        self.budget = budget
        self._failures_in_a_row = 0
        self._is_stopped = False
        self._lock = threading.Lock()
        self._threads: list[threading.Thread] = []
        self._arrived: queue.SimpleQueue[Arrival] = queue.SimpleQueue()
        self.error: Exception | None = None  # what stopped it

    @contextmanager
    def running(self, concurrency: int) -> Iterator[None]:
        """However it ends, as by Ctrl-C, the replies that are under way are waited for and kept."""
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(concurrency)]
        for thread in self._threads:
            thread.start()
        try:
            yield
        finally:
            self._stop()
            if any(thread.is_alive() for thread in self._threads):
                warn("Waiting for the replies that are under way. Ctrl-C gives them up.")
            for thread in self._threads:
                thread.join()
        if self.error and not isinstance(self.error, Hopeless):
            raise self.error

    @property
    def is_done(self) -> bool:
        return not any(thread.is_alive() for thread in self._threads) and self._arrived.empty()

    def arrivals(self) -> list[Arrival]:
        return [self._arrived.get() for _ in range(self._arrived.qsize())]

    def _stop(self, error: Exception | None = None) -> None:
        """Nothing more is asked. What is under way is still kept."""
        self.error, self._is_stopped = self.error or error, True
        self._provider.stop()

    def _work(self) -> None:
        try:
            while sample := self._next():
                self._ask(*sample)
        except Exception as error:  # such as a full disk: no more may be paid for
            self._stop(error)

    def _next(self) -> tuple[Slot, Conversation] | None:
        with self._lock:
            return None if self._is_stopped or self.budget.is_spent else next(self._samples, None)

    def _ask(self, slot: Slot, conversation: Conversation) -> None:
        while not (conversation.reply and is_finished(conversation.reply)):
            if (
                conversation.reply
                and (self._is_stopped or self.budget.is_spent)
                and not conversation.is_paid_for
            ):
                return
            spent_before = conversation.reply.tokens if conversation.reply else 0
            try:
                conversation.go_on(self._provider)
            except (ProviderError, JudgeFault) as error:
                self._note(error)
                self._arrived.put((slot, error))
                return
            assert conversation.reply
            with self._lock:
                self.budget.spent += conversation.reply.tokens - spent_before
        with self._lock:
            self._failures_in_a_row = 0
        self._arrived.put((slot, conversation.reply))

    def _note(self, error: ProviderError | JudgeFault) -> None:
        with self._lock:
            self._failures_in_a_row += not isinstance(error, PromptRefused)
            if isinstance(error, Hopeless):
                self._stop(error)
            elif self._failures_in_a_row >= MAX_FAILURES_IN_A_ROW:
                self._stop(Hopeless(f"{MAX_FAILURES_IN_A_ROW} requests in a row have failed. {error}"))
