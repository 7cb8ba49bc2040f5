"""Carrying out a claimed command, in a process of its own."""

import os
import platform
import signal
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import IO

from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from codearena_dmoj.background.queueing import State
from codearena_dmoj.models import BackgroundCommand
from codearena_dmoj.storable import storable_text

REPORT_EVERY_SECONDS = 2
KEPT_OUTPUT_BYTES = 64 << 10


def carry_out(command: BackgroundCommand, main: Callable[[list[str]], object]) -> None:
    """`main` takes the arguments, and ends with SystemExit."""
    this_try = BackgroundCommand.objects.filter(pk=command.pk, tries=command.tries)
    state = State.FAILED
    with tempfile.TemporaryFile("w+", buffering=1, encoding="utf-8", errors="replace") as output:
        with redirect_stdout(output), redirect_stderr(output), _reporting(this_try, output):
            print(f"Try {command.tries}, in process {os.getpid()} on {platform.node()}.")
            try:
                os.chdir(command.folder)
                main(command.arguments)
            except SystemExit as ending:
                state = State.FAILED if ending.code else State.DONE
            except OSError as error:
                print(f"Error: {error}")
            except Exception:
                traceback.print_exc()
        connection.close()  # it may have timed out
        this_try.update(output=_end_of(output))
    this_try.filter(state=State.RUNNING).update(state=state)


@contextmanager
def _reporting(this_try: QuerySet[BackgroundCommand], output: IO[str]) -> Iterator[None]:
    """Gives signs of life. If the command was stopped, or taken for dead, it gets a Ctrl-C."""
    has_ended = threading.Event()

    def is_wanted() -> bool:
        running = this_try.filter(state=State.RUNNING)
        try:
            return bool(running.update(seen_at=timezone.now(), output=_end_of(output)))
        except Error:
            return True
        finally:
            connection.close()

    def report() -> None:
        while not has_ended.wait(REPORT_EVERY_SECONDS):
            if not is_wanted():
                os.kill(os.getpid(), signal.SIGINT)
                return

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a worker's children inherit its deafness
    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        has_ended.set()
        with suppress(KeyboardInterrupt):  # one that came just too late
            reporter.join()


def _end_of(output: IO[str]) -> str:
    start = max(0, os.fstat(output.fileno()).st_size - KEPT_OUTPUT_BYTES)
    return storable_text(os.pread(output.fileno(), KEPT_OUTPUT_BYTES, start).decode(errors="replace"))
