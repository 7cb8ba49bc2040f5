"""Writing a backup while the arena works."""

import os
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from django.db import connection
from django.utils import timezone

from codearena_dmoj.errors import BadSetUp, Conflict, NotFound
from codearena_dmoj.hosts.standalone.backups import databases
from codearena_dmoj.hosts.standalone.backups.manifest import (
    DATABASE,
    FORMAT_VERSION,
    HOME_PREFIX,
    MANIFEST,
    Manifest,
)
from codearena_dmoj.hosts.standalone.home import HOME, lasting_files
from codearena_dmoj.schema import applied_migrations

TRIES = 3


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
    for _ in range(TRIES):
        with tempfile.TemporaryDirectory(prefix=".codearena-backup-", dir=archive.parent) as scratch:
            unfinished = Path(scratch, "backup.zip")
            if _write(unfinished, Path(scratch, DATABASE).resolve()):
                unfinished.chmod(0o600)
                with unfinished.open("rb") as file:
                    os.fsync(file.fileno())
                unfinished.rename(archive)
                return
    raise BadSetUp("Problems keep changing, as during `import --update`. Try again when that has ended.")


def _write(archive: Path, dumped: Path) -> bool:
    """False if a file was replaced meanwhile: the results in the database might then be for other tests.

    A problem that is added meanwhile does no harm, as its files are whole before its row exists.
    """
    try:
        before = {path: _version_of(path) for path in _files()}
        made_at, migrations = timezone.now(), sorted(applied_migrations())
        databases.dump(dumped)
        files = _files()
        with zipfile.ZipFile(
            archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as out:
            for path in files:
                method = zipfile.ZIP_STORED if path.suffix == ".zip" else None
                out.write(path, f"{HOME_PREFIX}{path.relative_to(HOME)}", method)
            if any(_version_of(path) != old for path, old in before.items()):
                return False
            out.write(dumped, DATABASE)
            manifest = Manifest(
                format=FORMAT_VERSION,
                made_by=version("codearena-dmoj"),
                made_at=made_at,
                database=connection.vendor,
                migrations=migrations,
                files=len(files),
            )
            out.writestr(MANIFEST, manifest.model_dump_json(indent=2))
    except FileNotFoundError:
        return False
    return True


def _files() -> list[Path]:
    database = databases.sqlite_file()
    copied_apart = {Path(f"{database}{end}") for end in ("", "-wal", "-shm", "-journal")}
    return [path for path in lasting_files() if path.resolve() not in copied_apart]


def _version_of(path: Path) -> tuple[int, int] | None:
    """A bundle's files are replaced, never written to. A log that the operator keeps there may grow."""
    if not path.is_relative_to(HOME / "problems"):
        return None
    facts = path.stat()
    return facts.st_ino, facts.st_mtime_ns
