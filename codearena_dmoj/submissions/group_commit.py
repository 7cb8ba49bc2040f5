"""Requests that come at once share one transaction, which costs little more than one of them would."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")


@dataclass
class _Call(Generic[Item, Answer]):
    item: Item
    answers: list[Answer] = field(default_factory=list)  # its own, once it has one
    is_over: bool = False


class Grouped(Generic[Item, Answer]):
    """Calls that arrive while one thread is at work are all done by the next. None waits for company."""

    def __init__(self, work: Callable[[Sequence[Item]], list[Answer]]) -> None:
        """`work` must do all or nothing."""
        self._work = work
        self._changed = threading.Condition()
        self._waiting: list[_Call[Item, Answer]] = []
        self._is_busy = False

    def __call__(self, item: Item) -> Answer:
        call, group = _Call[Item, Answer](item), []
        with self._changed:
            self._waiting.append(call)
            self._changed.wait_for(lambda: call.is_over or not self._is_busy)
            if not call.is_over:
                group, self._waiting, self._is_busy = self._waiting, [], True
        if group:
            self._do(group)
        # After a group has failed each tries alone, so that only the one at fault fails.
        return (call.answers or self._work([item]))[0]

    def _do(self, group: list[_Call[Item, Answer]]) -> None:
        try:
            for call, answer in zip(group, self._work([call.item for call in group]), strict=True):
                call.answers.append(answer)
        except Exception:
            if len(group) == 1:
                raise
        finally:
            with self._changed:
                for call in group:
                    call.is_over = True
                self._is_busy = False
                self._changed.notify_all()
