"""Waiting for a database or a broker to come back."""

import logging
import math
import time
from collections.abc import Callable
from types import TracebackType
from typing import ParamSpec, TypeVar

from django.db import Error as AnyDatabaseError
from django.db import InterfaceError, OperationalError, connection

from codearena_dmoj.errors import BadSetUp

PATIENCE_SECONDS = 60
PAUSE_SECONDS = 1

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
logger = logging.getLogger(__name__)


class Patience:
    """A `with` block for the body of a loop. It pauses on these failures, until they have lasted too long."""

    def __init__(self, *failures: type[Exception], seconds: float = PATIENCE_SECONDS) -> None:
        self._failures, self._seconds = failures, seconds
        self._failing_since: float | None = None

    def __enter__(self) -> None:
        self._entered_at = time.monotonic()

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> bool:
        if not isinstance(error, self._failures):
            self._failing_since = None
            return False
        is_database = isinstance(error, AnyDatabaseError)
        has_worked = time.monotonic() - self._entered_at > PATIENCE_SECONDS / 2  # so this is a new outage
        if self._failing_since is None or has_worked:
            self._failing_since = time.monotonic()
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            # Logging, unlike printing, survives a log on a full disk.
            logger.error("%s%s. Trying again.", "The database failed: " if is_database else "", cause)
        if time.monotonic() - self._failing_since > self._seconds:
            return False
        if is_database:
            connection.close()
        time.sleep(PAUSE_SECONDS)
        return True


def patience_with_the_database() -> Patience:
    """A server may restart. SQLite fails only for lasting reasons, such as a full disk."""
    return Patience() if connection.vendor == "sqlite" else Patience(InterfaceError, OperationalError)


def patiently(work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
    """Calls it until the database is back. So it must be harmless to repeat, and in no transaction."""
    patience = patience_with_the_database()
    while True:
        with patience:
            return work(*args, **kwargs)


def endless_patience() -> Patience:
    """For a server or a worker: it waits for whatever an operator can mend."""
    return Patience(AnyDatabaseError, BadSetUp, OSError, seconds=math.inf)
