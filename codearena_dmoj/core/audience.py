"""Whom a reading that names no viewer is for. On a site, only the operator's has unpublished problems."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

_is_operator = ContextVar("is_operator", default=False)  # so a new thread reads for the public


@contextmanager
def _reading(is_operator: bool) -> Iterator[None]:
    outside = _is_operator.set(is_operator)
    try:
        yield
    finally:
        _is_operator.reset(outside)


for_the_operator = partial(_reading, True)  # around a command
for_the_public = partial(_reading, False)  # around the part of a command that others will see


def is_for_the_operator() -> bool:
    return _is_operator.get()
