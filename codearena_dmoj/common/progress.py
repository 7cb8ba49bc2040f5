"""Progress and warnings, on stderr."""

import datetime
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_steps: dict[object, str] = {}


@contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number done so far. A log gets one line, at the end."""
    with (_bar if sys.stderr.isatty() else _last_line)(label, total) as show:
        yield show


@contextmanager
def _bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    # They are slow to load.
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        TextColumn(label),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
    )
    # It prints warnings above the bar. They come from users and their files, so nothing in them is markup.
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    with Progress(*columns, console=console, refresh_per_second=4, redirect_stdout=False) as progress:
        task = progress.add_task(label, total=total)
        yield lambda done: progress.update(task, completed=done)


@contextmanager
def _last_line(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    started, done = time.monotonic(), 0

    def note(count: int) -> None:
        nonlocal done
        done = count
        track(count)

    try:
        with tracked(label, total) as track:
            yield note
    finally:
        took = datetime.timedelta(seconds=round(time.monotonic() - started))
        warn(f"{_step(label, done, total)} {took}")


@contextmanager
def tracked(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Like `progress_bar`, but it prints nothing. `steps_under_way` tells how far it is."""

    def note(done: int) -> None:
        _steps[note] = _step(label, done, total)

    note(0)
    try:
        yield note
    finally:
        del _steps[note]


def steps_under_way() -> str:
    """For another thread, which reports on the command."""
    return ", ".join(_steps.copy().values())


def _step(label: str, done: int, total: int | None) -> str:
    return f"{label} {done}{'' if total is None else f'/{total}'}"


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """Without the control characters that would steer a terminal."""
    return "".join(char if char.isprintable() or char in "\n\t" else "\ufffd" for char in text)
