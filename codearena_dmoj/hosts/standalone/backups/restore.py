"""Reading a backup. Nothing reaches the home or the database until all of it has proved sound."""

import datetime
import json
import shutil
import stat
import zipfile
import zlib
from pathlib import Path

from django.db import connection
from pydantic import ValidationError

from codearena_dmoj.errors import BadSetUp, Conflict, NotFound, Refused
from codearena_dmoj.hosts.schema import known_migrations
from codearena_dmoj.hosts.standalone.backups import databases
from codearena_dmoj.hosts.standalone.backups.manifest import (
    DATABASE,
    FORMAT_VERSION,
    HOME_PREFIX,
    MANIFEST,
    Manifest,
)
from codearena_dmoj.hosts.standalone.home import HOME, STAGE, create_home, lasting_files, setting_up

MAX_MANIFEST_BYTES = 1 << 20
# zipfile raises a RuntimeError for a password, and for features that it lacks.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def restore(path: Path) -> datetime.datetime:
    """Gives the time of the backup."""
    if not path.is_file():
        raise NotFound(f"There is no file {path}.")
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = _manifest(archive)
            members = _members(archive, manifest)
            create_home()
            with setting_up():
                _refuse_to_overwrite()
                _unpack(archive, members)
    except DAMAGE as error:
        raise Refused(f"{path} is damaged, or is no backup: {error}. Nothing was restored.") from None
    return manifest.made_at


def _manifest(archive: zipfile.ZipFile) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise ValueError(f"it has no {MANIFEST}")
    with archive.open(MANIFEST) as file:
        fields = json.loads(file.read(MAX_MANIFEST_BYTES))
    version = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise Refused(
            f"Backup format {version} needs a newer CodeArena. This one reads up to {FORMAT_VERSION}."
        )
    try:
        manifest = Manifest.model_validate(fields)
    except ValidationError:
        raise ValueError(f"its {MANIFEST} does not describe one") from None
    if not known_migrations().issuperset(manifest.migrations):
        raise Refused(
            f"This backup is from a newer CodeArena, {manifest.made_by}. Install that, or a later one."
        )
    if manifest.database != connection.vendor:
        raise Refused(
            f"This backup is of {manifest.database}, but the arena is set to use {connection.vendor}. "
            "Mend CODEARENA_DATABASE_URL. To move to another kind of database, use `export`."
        )
    return manifest


def _members(archive: zipfile.ZipFile, manifest: Manifest) -> list[zipfile.ZipInfo]:
    members = [each for each in archive.infolist() if each.filename != MANIFEST and not each.is_dir()]
    for member in members:
        name = member.filename
        is_in_place = name == DATABASE or name.startswith(HOME_PREFIX)
        is_plain = stat.S_IFMT(member.external_attr >> 16) in (0, stat.S_IFREG)
        if not is_in_place or not is_plain or {"", ".", ".."}.intersection(name.split("/")):
            raise Refused(f"This backup is unsafe: {name[:100]!r} is no plain file inside the home.")
        if member.header_offset < 0 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{name[:100]!r} cannot be read")
    names = {member.filename for member in members}
    if DATABASE not in names or not len(members) == len(names) == manifest.files + 1:
        raise ValueError("files are missing from it, or were added")
    return members


def _refuse_to_overwrite() -> None:
    if found := lasting_files():
        raise Conflict(
            f"{HOME} is not empty: it has {found[0].relative_to(HOME)}. "
            "Stop the arena and move that folder away, or set CODEARENA_HOME to a new one."
        )
    if not databases.is_empty():
        raise Conflict("The database is not empty. Make a new one, and name it in CODEARENA_DATABASE_URL.")


def _unpack(archive: zipfile.ZipFile, members: list[zipfile.ZipInfo]) -> None:
    shutil.rmtree(STAGE, ignore_errors=True)  # of a restore that was killed
    needed = sum(member.file_size for member in members)
    if needed > shutil.disk_usage(HOME).free:
        raise BadSetUp(f"The backup needs {needed >> 20:,} MB, which the disk of {HOME} lacks.")
    try:
        for member in members:
            mode = member.external_attr >> 16 & 0o755
            Path(archive.extract(member, STAGE)).chmod(mode | 0o600)
        databases.load(STAGE / DATABASE)
        for entry in sorted(STAGE.glob(f"{HOME_PREFIX}*")):
            target = HOME / entry.name
            if entry.is_dir() and target.is_dir():  # it is empty, and may be another disk
                for inner in sorted(entry.iterdir()):
                    shutil.move(inner, target)
            elif not target.exists():  # a disused SQLite file must not replace the database
                entry.rename(target)
    finally:
        shutil.rmtree(STAGE, ignore_errors=True)
