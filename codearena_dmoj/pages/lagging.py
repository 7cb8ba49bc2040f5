"""What many pages show beside their subject. In a large arena, it may be a little behind."""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.cache import cache
from django.db import connection

from codearena_dmoj.board.ranking import CACHE_SECONDS, cache_key

Value = TypeVar("Value")
SLOW_SECONDS = 0.5
TOO_SLOW_SECONDS = 3  # to wait for more than once
RESTS = 20  # times as long as it took, so that readers cost a bounded share of the machine
LONGEST_SECONDS = 600


def lagging(name: object, work_out: Callable[[], Value]) -> Value:
    """What is quick is always current. What was slow is kept a while, and if too slow, renewed unseen."""
    key = cache_key(("lagging", name))
    if not (kept := cache.get(key)):
        return _renewed(key, work_out)
    value, stands_until = kept
    if time.time() > stands_until and cache.add(f"{key}:busy", True, LONGEST_SECONDS):
        threading.Thread(target=_renew_apart, args=(key, work_out), daemon=True).start()
    return value


def forget(name: object) -> None:
    cache.delete(cache_key(("lagging", name)))


def _renewed(key: str, work_out: Callable[[], Value]) -> Value:
    began = time.monotonic()
    value = work_out()
    if (seconds := time.monotonic() - began) > SLOW_SECONDS:
        rest = seconds * RESTS
        cache.set(
            key, (value, time.time() + rest), CACHE_SECONDS if seconds > TOO_SLOW_SECONDS else int(rest)
        )
    else:
        cache.delete(key)
    return value


def _renew_apart(key: str, work_out: Callable[[], Any]) -> None:
    try:
        _renewed(key, work_out)
    finally:
        cache.delete(f"{key}:busy")
        connection.close()
