"""Writing a backup while the arena works."""

import os
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from django.db import connection
from django.utils import timezone

from codearena_dmoj.errors import Conflict, NotFound
from codearena_dmoj.hosts.schema import applied_migrations
from codearena_dmoj.hosts.standalone.backups import databases
from codearena_dmoj.hosts.standalone.backups.manifest import (
    DATABASE,
    FORMAT_VERSION,
    HOME_PREFIX,
    MANIFEST,
    Manifest,
)
from codearena_dmoj.hosts.standalone.home import HOME, create_home, lasting_files
from codearena_dmoj.problems.storage import editing_problems


def save(archive: Path) -> None:
    """It does not migrate the database, so it serves as the way back from an upgrade."""
    if os.path.lexists(archive):
        raise Conflict(f"{archive} exists. Give another name.")
    if not archive.parent.is_dir():
        raise NotFound(f"There is no folder {archive.parent}.")
    if archive.resolve().is_relative_to(HOME):
        raise Conflict(f"A backup must be kept outside the home, {HOME}.")
    if databases.is_empty():
        raise NotFound(f"There is no arena in {HOME} to back up. Is CODEARENA_HOME right?")
    create_home()
    with tempfile.TemporaryDirectory(prefix=".codearena-backup-", dir=archive.parent) as scratch:
        unfinished = Path(scratch, "backup.zip")
        # Else the results in the database might be for other tests than those in the files.
        with editing_problems():
            _write(unfinished, Path(scratch, DATABASE).resolve())
        unfinished.chmod(0o600)
        with unfinished.open("rb") as file:
            os.fsync(file.fileno())
        unfinished.rename(archive)


def _write(archive: Path, dumped: Path) -> None:
    files = _files()
    manifest = Manifest(
        format=FORMAT_VERSION,
        made_by=version("codearena-dmoj"),
        made_at=timezone.now(),
        database=connection.vendor,
        migrations=sorted(applied_migrations()),
        files=len(files),
    )
    databases.dump(dumped)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as out:
        out.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        out.write(dumped, DATABASE)
        for path in files:
            method = zipfile.ZIP_STORED if path.suffix == ".zip" else None
            out.write(path, f"{HOME_PREFIX}{path.relative_to(HOME)}", method)


def _files() -> list[Path]:
    database = databases.sqlite_file()
    copied_apart = {Path(f"{database}{end}") for end in ("", "-wal", "-shm", "-journal")}
    return [path for path in lasting_files() if path.resolve() not in copied_apart]
