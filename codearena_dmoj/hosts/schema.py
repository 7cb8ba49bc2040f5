"""How a database's tables stand to this release. Loading all of a site's migrations would take seconds."""

import pkgutil
from collections.abc import Iterable

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from codearena_dmoj import migrations
from codearena_dmoj.errors import BadSetUp


def known_migrations() -> set[str]:
    return {module.name for module in pkgutil.iter_modules(migrations.__path__)}


def applied_migrations() -> set[str]:
    return {name for app, name in MigrationRecorder(connection).applied_migrations() if app == "codearena"}


def refuse_newer(applied: Iterable[str]) -> None:
    if unknown := set(applied) - known_migrations():
        raise BadSetUp(
            f"The database was migrated by a newer CodeArena ({max(unknown)}), and this one could damage it. "
            "Install that release again, or restore a backup from before the upgrade."
        )
