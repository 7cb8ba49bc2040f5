"""Frozen boards. They hold only what the public could see, and lose an account that leaves the board."""

import dataclasses
import datetime
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from django.db import IntegrityError, transaction
from django.db.models import Exists, Min, OuterRef, QuerySet
from django.utils import timezone

from codearena_dmoj.board.attempts import attempts
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import bounded, past_board, ranked_problems
from codearena_dmoj.board.refresh import is_serving_request, make_current, refresh, scores_as_they_are
from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.core.audience import for_the_public
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import Conflict, NotFound, Refused
from codearena_dmoj.models import Account, Checkpoint, CheckpointRow, Submission
from scoring.points import Rules
from scoring.ranks import BoundedStanding

NAME = re.compile(rf"[a-z0-9][a-z0-9._-]{{0,{Checkpoint.MAX_NAME_LENGTH - 1}}}")
MONTH = re.compile(r"\d{4}-\d\d")
MONTHS_BACK = 12
WAIT_FOR_VERDICTS = datetime.timedelta(days=1)


@dataclass(frozen=True)
class CheckpointSummary:
    name: str
    as_of: datetime.datetime
    taken_at: datetime.datetime
    problems: int
    accounts: int
    rules: Rules
    digest: str


@dataclass(frozen=True)
class FrozenBoard(CheckpointSummary):
    standings: list[BoundedStanding]
    withheld: int  # rows of accounts that have since been deleted or unranked


@dataclass(frozen=True)
class PastStanding(BoundedStanding):
    checkpoint: str
    as_of: datetime.datetime


def take_checkpoint(name: str | None = None) -> FrozenBoard:
    now = timezone.now()
    name = f"{now:%Y-%m-%d-%H%M%S.%f}" if name is None else name.strip().lower()
    if not NAME.fullmatch(name):
        limit = Checkpoint.MAX_NAME_LENGTH
        raise Refused(f"A checkpoint's name is 1 to {limit} letters, digits, dots, dashes or underscores.")
    if MONTH.fullmatch(name):
        raise Refused(f'Names like "{name}" are kept for the monthly checkpoints.')
    refresh()
    try:
        if not _freeze(name, now):
            raise Refused("Nobody is on the board yet.")
    except IntegrityError:
        raise Conflict(f'There is already a checkpoint named "{name}", and it cannot change.') from None
    return frozen_board(name)


def checkpoints() -> list[CheckpointSummary]:
    """The oldest first."""
    _make_current()
    return list(map(_summary, Checkpoint.objects.order_by("as_of", "id")))


def frozen_board(name: str) -> FrozenBoard:
    _make_current()
    name = storable_text(name).strip().lower()
    if not (found := Checkpoint.objects.filter(name=name).first()):
        raise NotFound(f'There is no checkpoint "{name[:100]}".')
    rows = _shown_rows().filter(checkpoint=found).order_by("id")
    standings = [BoundedStanding(**row.standing) for row in rows]
    return FrozenBoard(**vars(_summary(found)), standings=standings, withheld=found.accounts - len(standings))


def history(account: Account) -> list[PastStanding]:
    """The oldest first."""
    _make_current()
    rows = _shown_rows().filter(account=account).select_related("checkpoint")
    return [
        PastStanding(**row.standing, checkpoint=row.checkpoint.name, as_of=row.checkpoint.as_of)
        for row in rows.order_by("checkpoint__as_of", "id")
    ]


@for_the_public()
def take_monthly_checkpoints() -> None:
    """One for each past month that had attempts. It goes by their dates, so it may be called late.

    It may take as long as a rebuild, so no web request calls it.
    """
    if not arena_settings().monthly_checkpoints:
        return
    now = timezone.now()
    taken = set(Checkpoint.objects.values_list("name", flat=True))
    # With `problem__in`, SQLite would pass over the index of dates, and read all submissions for each month.
    with scores_as_they_are():  # most calls find nothing to freeze
        public = attempts().filter(Exists(ranked_problems(Filters()).filter(pk=OuterRef("problem"))))
    first = Submission.objects.aggregate(first=Min("created_at"))["first"] or now
    end = _start_of_month(now)
    for _ in range(MONTHS_BACK):
        start = _start_of_month(end - datetime.timedelta(days=1))
        if (name := f"{start:%Y-%m}") in taken or end <= first:
            return
        own = public.filter(created_at__gte=start, created_at__lt=end)
        is_early = now - end < WAIT_FOR_VERDICTS and own.filter(verdict=None).exists()
        if not is_early and own.exclude(verdict=None).exists():
            refresh()  # a site may have hidden something since we last looked
            with suppress(IntegrityError):  # another process was quicker
                _freeze(name, end)
        end = start


def _make_current() -> None:
    make_current()
    if not is_serving_request():  # a server takes them in the background
        take_monthly_checkpoints()


@for_the_public()
def _freeze(name: str, as_of: datetime.datetime) -> bool:
    """Says whether there was anything to freeze."""
    board = past_board(as_of)
    rows = list(map(dataclasses.asdict, bounded(board, as_of)))
    if not rows:
        return False
    ids = dict(Account.objects.values_list("name", "id"))
    with transaction.atomic():
        checkpoint = Checkpoint.objects.create(
            name=name,
            as_of=as_of,
            problems=board.problem_count,
            accounts=len(rows),
            rules=dataclasses.asdict(arena_settings().rules),
            digest=sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest(),
        )
        new = [
            CheckpointRow(checkpoint=checkpoint, account_id=ids[row["account"]], standing=row) for row in rows
        ]
        CheckpointRow.objects.bulk_create(new, 500)
    return True


def _shown_rows() -> QuerySet[CheckpointRow]:
    return CheckpointRow.objects.filter(account__is_ranked=True)


def _summary(stored: Checkpoint) -> CheckpointSummary:
    fields = {field.name: getattr(stored, field.name) for field in dataclasses.fields(CheckpointSummary)}
    return dataclasses.replace(CheckpointSummary(**fields), rules=Rules(**stored.rules))


def _start_of_month(moment: datetime.datetime) -> datetime.datetime:
    return moment.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
