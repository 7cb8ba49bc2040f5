"""The standalone arena of CODEARENA_HOME, inside a program that knows nothing of Django."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

Value = TypeVar("Value")


def in_arena(action: Callable[[], Value]) -> Value:
    """Django refuses the database to a thread with an event loop, so this has a thread of its own."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(_open).result()
        return thread.submit(action).result()


@cache
def _open() -> None:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "codearena_dmoj.hosts.standalone.library_settings")
    django.setup()
    from codearena_dmoj.hosts.start import prepare_arena  # it needs the models

    prepare_arena()
