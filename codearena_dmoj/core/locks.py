"""Taking turns, until the transaction ends. On SQLite every transaction does that anyway.

Inserting a row also locks the rows that its foreign keys name. If submitting locked an account and
rescoring a problem, each would wait for the other. So these lock rows that our constraints never name.
"""

import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import Error as AnyDatabaseError
from django.db import connection

from codearena_dmoj.models import Account


def lock_accounts(accounts: Collection[Account]) -> None:
    users = User.objects.filter(id__in={account.user_id for account in accounts})
    list(users.order_by("id").select_for_update().values_list("id"))


def lock_scores() -> None:
    list(ContentType.objects.filter(app_label="codearena", model="score").select_for_update())


@contextmanager
def turn_among_machines(name: str) -> Iterator[None]:
    """Until the block ends. It adds to a lock on a file, for only on PostgreSQL do machines share no disk."""
    if connection.vendor != "postgresql":
        yield
        return
    key = zlib.crc32(f"codearena {name}".encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [key])
    try:
        yield
    finally:
        with suppress(AnyDatabaseError), connection.cursor() as cursor:  # a lost connection holds no lock
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
