"""How a database's tables stand to this release. Loading all of a site's migrations would take seconds."""

import pkgutil
from collections.abc import Iterable
from pathlib import Path

from django.apps import AppConfig, apps
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from codearena_dmoj.errors import BadSetUp


def known_migrations() -> set[str]:
    return _known(apps.get_app_config("codearena"))


def applied_migrations() -> set[str]:
    return {name for app, name in _applied() if app == "codearena"}


def lacks_migrations() -> bool:
    """Of any installed app, going by the files' names."""
    return not {(app.label, name) for app in apps.get_app_configs() for name in _known(app)} <= _applied()


def _known(app: AppConfig) -> set[str]:
    return {module.name for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])}


def _applied() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def refuse_newer(applied: Iterable[str]) -> None:
    if unknown := set(applied) - known_migrations():
        raise BadSetUp(
            f"The database was migrated by a newer CodeArena ({max(unknown)}), and this one could damage it. "
            "Install that release again, or restore a backup from before the upgrade."
        )
