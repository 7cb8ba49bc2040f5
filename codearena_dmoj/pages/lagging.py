"""What many pages show beside their subject. In a large arena, no visitor waits for it."""

import math
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.cache import cache
from django.db import connection
from django.db.models import QuerySet

from codearena_dmoj.analysis.leaks import RESTS
from codearena_dmoj.board.ranking import CACHE_SECONDS, cache_key

Value = TypeVar("Value")
MAX_QUICK_ROWS = 20_000


def lagging(name: object, work_out: Callable[[], Value], rows: QuerySet[Any], meanwhile: Value) -> Value:
    """It is current if the `rows` that it reads are few. Else it is the last one worked out, if any."""
    if not rows.order_by()[MAX_QUICK_ROWS:].exists():
        return work_out()
    value, stands_until = cache.get(_key(name), (meanwhile, 0))
    if time.time() > stands_until:
        _renewer.offer(name, work_out)
    return value


def keep(name: object, value: object, seconds: float = 0) -> None:
    cache.set(_key(name), (value, time.time() + seconds), CACHE_SECONDS)


def _key(name: object) -> str:
    return cache_key(("lagging", name))


class _Renewer:
    """Does one thing at a time, and rests in between, so that readers cost a bounded share of the machine."""

    def __init__(self) -> None:
        self._lock, self._free_at = threading.Lock(), 0.0

    def offer(self, name: object, work_out: Callable[[], object]) -> None:
        with self._lock:
            if time.monotonic() >= self._free_at:
                self._free_at = math.inf
                threading.Thread(target=self._renew, args=(name, work_out), daemon=True).start()

    def _renew(self, name: object, work_out: Callable[[], object]) -> None:
        began = time.monotonic()
        try:
            value = work_out()
            # For longer than the rest, so that the next turn goes to something else.
            keep(name, value, 2 * RESTS * (time.monotonic() - began))
        finally:
            self._free_at = time.monotonic() + RESTS * (time.monotonic() - began)
            connection.close()


_renewer = _Renewer()
