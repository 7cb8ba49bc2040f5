"""Calls that come at once share one query or transaction, which costs little more than one would."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")
LULL_SECONDS, MAX_LULLS = 0.002, 10


@dataclass
class _Call:
    item: Any
    answers: list[Any] = field(default_factory=list)  # its own, once it has one
    is_over: bool = False
    is_wanted: threading.Event = field(default_factory=threading.Event)  # it is over, or does the next group


class Grouped(Generic[Item, Answer]):
    """Calls that arrive while one thread is at work are all done by the next.

    Only in a rush, when the last group had several, does a call wait for company.
    """

    def __init__(self, work: Callable[[Sequence[Item]], list[Answer]]) -> None:
        """`work` must do all or nothing."""
        self._work = work
        self._lock = threading.Lock()
        self._waiting: list[_Call] = []
        self._is_busy = self._is_rush = False

    def __call__(self, item: Item) -> Answer:
        call = _Call(item)
        with self._lock:
            self._waiting.append(call)
            must_wait, self._is_busy = self._is_busy, True
        if must_wait:
            call.is_wanted.wait()
        if not call.is_over:
            self._do_next_group()
        # After a group has failed each tries alone, so that only the one at fault fails.
        return (call.answers or self._work([item]))[0]

    def _do_next_group(self) -> None:
        group: list[_Call] = []
        try:
            self._wait_for_company()
            with self._lock:
                group, self._waiting = self._waiting, []
            for call, answer in zip(group, self._work([call.item for call in group]), strict=True):
                call.answers.append(answer)
        except Exception:
            if len(group) == 1:
                raise
        finally:
            with self._lock:
                for call in group:
                    call.is_over = True
                self._is_busy, self._is_rush = bool(self._waiting), len(group) + len(self._waiting) > 1
                for call in group + self._waiting[:1]:
                    call.is_wanted.set()

    def _wait_for_company(self) -> None:
        """Until nobody has joined for a moment."""
        for _ in range(MAX_LULLS * self._is_rush):
            count = len(self._waiting)
            time.sleep(LULL_SECONDS)
            if len(self._waiting) == count:
                return
