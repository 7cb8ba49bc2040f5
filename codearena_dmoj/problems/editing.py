"""Changing a problem writes files and rows, which no transaction covers together. So editors take turns."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from codearena_dmoj.hosts import current_host
from codearena_dmoj.locks import turn_among_machines

_has_turn = ContextVar("has_turn", default=False)


@contextmanager
def editing_problems() -> Iterator[None]:
    """It may be nested."""
    if _has_turn.get():
        yield
        return
    with open(current_host().editing_lock(), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with turn_among_machines("problems"):
            outside = _has_turn.set(True)
            try:
                yield
            finally:
                _has_turn.reset(outside)
