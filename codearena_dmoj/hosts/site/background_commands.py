"""Long commands that a site carries out by itself, one at a time, each in a process of its own.

The table is the queue, so a lost message or a restart loses no command.
"""

import datetime
import os
import platform
import signal
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import IO, Any
from urllib.parse import urlsplit

from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from codearena_dmoj.common.progress import steps_under_way
from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.errors import Conflict, NotFound, Refused
from codearena_dmoj.models import BackgroundCommand

State = BackgroundCommand.State
UNFINISHED = (State.WAITING, State.RUNNING)

LOST_AFTER = datetime.timedelta(seconds=60)
MAX_TRIES = 3
GIVEN_UP = f"\nIts process died {MAX_TRIES} times, so it is given up. The Celery worker's log may say why.\n"
REPORT_EVERY_SECONDS = 2
KEPT_OUTPUT_BYTES = 64 << 10


def add(arguments: Sequence[str]) -> BackgroundCommand:
    folder = os.getcwd()
    if any(storable_text(text) != text for text in (folder, *arguments)):
        raise Refused("A background command, and the folder that it starts in, must be UTF-8 text.")
    return BackgroundCommand.objects.create(arguments=list(arguments), folder=folder)


def numbered(number: int) -> BackgroundCommand:
    if found := BackgroundCommand.objects.filter(pk=number).first():
        return found
    raise NotFound(f"There is no background command {number}.")


def unfinished() -> QuerySet[BackgroundCommand]:
    return BackgroundCommand.objects.filter(state__in=UNFINISHED).order_by("id")


def stop(command: BackgroundCommand) -> None:
    if not unfinished().filter(pk=command.pk).update(state=State.STOPPED):
        raise Conflict(f"{command} has already ended.")


def claim_next() -> BackgroundCommand | None:
    """The oldest, unless it is running. One whose process has died is tried again, and so goes on."""
    while command := unfinished().first():
        if command.state == State.RUNNING and timezone.now() - command.seen_at < LOST_AFTER:
            return None
        unchanged = unfinished().filter(pk=command.pk, tries=command.tries, seen_at=command.seen_at)
        if command.tries >= MAX_TRIES:
            unchanged.update(state=State.FAILED, output=command.output + GIVEN_UP)
        elif unchanged.update(state=State.RUNNING, tries=command.tries + 1, seen_at=timezone.now()):
            return numbered(command.pk)
    return None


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
            return bool(running.update(seen_at=timezone.now(), output=_end_of(output) + steps_under_way()))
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


def refuse_secrets(options: dict[str, Any]) -> None:
    """The arguments are stored in a table."""
    if options.get("url") or options.get("token"):
        raise Refused("A background command works on this site, so it takes no --url or --token.")
    try:
        address = urlsplit(options.get("base_url") or "")
    except ValueError:
        raise Refused("--base-url must be a URL such as http://localhost:8000/v1.") from None
    if "@" in address.geturl() or address.query:
        raise Refused(
            "This --base-url may hold a key, and would be stored. "
            "Put it in a run file, or in OPENAI_BASE_URL where the Celery worker runs."
        )
    variable = options.get("api_key_env")
    if variable and not (variable.isidentifier() and variable.isupper()):
        raise Refused("--api-key-env takes the name of a variable, in capitals, and not the key itself.")
