"""The table is the queue, so a lost message or a restart loses no command."""

import datetime
import os
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone

from codearena_dmoj.errors import Conflict, NotFound, Refused
from codearena_dmoj.models import BackgroundCommand
from codearena_dmoj.storable import storable_text

State = BackgroundCommand.State

LOST_AFTER = datetime.timedelta(seconds=60)
MAX_TRIES = 3
GIVEN_UP = f"\nIts process died {MAX_TRIES} times, so it is given up. The Celery worker's log may say why.\n"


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
    return BackgroundCommand.objects.filter(state__in=[State.WAITING, State.RUNNING]).order_by("id")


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
