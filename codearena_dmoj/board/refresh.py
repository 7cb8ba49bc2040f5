"""Whoever reads the board gets a current one: `ranking.ranked_problems` calls `make_current`."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.signals import request_finished, request_started
from django.db.models import QuerySet
from django.dispatch import receiver

from codearena_dmoj.board.scores import rescore_changed
from codearena_dmoj.core.host import current_host
from codearena_dmoj.models import StoredProblem

# A command reads the board several times, and comparing everything with a site may take seconds.
COMPARISON_LASTS_SECONDS = 2


class _Reader(threading.local):
    is_request = False
    is_content = False  # with the scores as they are
    compared_at = -math.inf


_reader = _Reader()


def refresh(problems: QuerySet[StoredProblem] | None = None) -> None:
    """Brings the results and scores of these problems, or of all, up to date. It waits for that."""
    current_host().community.notice_changes(problems)
    rescore_changed(problems)


def make_current() -> None:
    """A command waits for it. A web request, which anyone may send, does a bounded share, and only once."""
    if _reader.is_content:
        return
    if _reader.is_request:
        _reader.is_content = True
        current_host().refresh_soon()
    elif time.monotonic() - _reader.compared_at < COMPARISON_LASTS_SECONDS:
        rescore_changed()
    else:
        refresh()
        _reader.compared_at = time.monotonic()


def is_serving_request() -> bool:
    return _reader.is_request


@contextmanager
def scores_as_they_are() -> Iterator[None]:
    """For a reader that must not write, or must not wait."""
    was_content, _reader.is_content = _reader.is_content, True
    try:
        yield
    finally:
        _reader.is_content = was_content


@receiver([request_started, request_finished])
def _note_request(signal: object, **_: object) -> None:
    _reader.is_request, _reader.is_content = signal is request_started, False
