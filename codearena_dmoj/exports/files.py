"""Tables as Parquet or JSON Lines files, written and read a piece at a time, and their folder."""

import datetime
import hashlib
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow
import pyarrow.parquet

from codearena_dmoj.errors import Conflict, Refused
from codearena_dmoj.exports.columns import Record
from codearena_dmoj.exports.manifest import MANIFEST, Contents, FileType, Manifest
from codearena_dmoj.exports.tables import Table
from problem_importers.findings import InputError
from problem_importers.rows import read_rows, reading

ROW_GROUP_BYTES = 4 << 20
UNFINISHED = ".unfinished"  # hidden, so that no importer reads what a killed export has left


def file_name(table: Table, file_type: FileType) -> str:
    return f"{table.name}.{file_type}"


class Tally:
    """Counts and hashes rows. They have no nulls, so a column that is added later changes no old hash."""

    def __init__(self) -> None:
        self._rows = 0
        self._hash = hashlib.sha256()

    def add(self, record: Record) -> int:
        """Gives the row's size."""
        line = json.dumps(record, sort_keys=True, default=_iso).encode()
        self._hash.update(line)
        self._rows += 1
        return len(line)

    @property
    def contents(self) -> Contents:
        return Contents(rows=self._rows, sha256=self._hash.hexdigest())


def _iso(moment: datetime.date) -> str:
    return moment.isoformat()


@contextmanager
def table_writer(
    table: Table, folder: Path, file_type: FileType, tally: Tally
) -> Iterator[Callable[[Record], None]]:
    """Rows pass the checks of loading on their way out, so what is written can be loaded."""
    writer = _parquet_writer if file_type == "parquet" else _lines_writer
    with writer(table, folder / file_name(table, file_type)) as write:

        def add(record: Record) -> None:
            checked = table.shape.model_validate(record).model_dump(exclude_none=True)
            write(checked, tally.add(checked))

        yield add


@contextmanager
def _lines_writer(table: Table, path: Path) -> Iterator[Callable[[Record, int], object]]:
    nulls = dict.fromkeys(table.shape.model_fields)
    with path.open("w", encoding="utf-8") as file:
        yield lambda record, _: file.write(json.dumps(nulls | record, default=_iso) + "\n")


@contextmanager
def _parquet_writer(table: Table, path: Path) -> Iterator[Callable[[Record, int], object]]:
    schema = pyarrow.schema(table.row.arrow)
    group: list[Record] = []
    group_bytes = 0

    def flush() -> None:
        nonlocal group_bytes
        file.write_table(pyarrow.Table.from_pylist(group, schema))
        group.clear()
        group_bytes = 0

    def write(record: Record, size: int) -> None:
        nonlocal group_bytes
        group.append(record)
        group_bytes += size
        if group_bytes >= ROW_GROUP_BYTES:
            flush()

    # Statistics would keep whole programs and tests in the footer, which stays in memory.
    options = {"compression": "zstd", "write_statistics": False}
    with path.open("wb") as stream, pyarrow.parquet.ParquetWriter(stream, schema, **options) as file:
        yield write
        if group:
            flush()


def read_table(table: Table, folder: Path, manifest: Manifest) -> Iterator[tuple[str, Record]]:
    """Each row, with its place. Only once all are read is the file known to be as it was exported."""
    path, tally = folder / file_name(table, manifest.file_type), Tally()
    if not (expected := manifest.tables.get(table.name)):
        raise InputError(f'{folder / MANIFEST}: it lists no table "{table.name}".')
    with reading(path):
        if not path.is_file():
            raise InputError(f"{path}: this file of the export is missing.")
    for row in read_rows(path) if expected.rows else ():
        what = f"a row of {table.name} that this version of CodeArena can read"
        record = row.parse(table.shape, what).model_dump(exclude_none=True)
        tally.add(record)
        yield row.place, record
    found = tally.contents
    if found.rows != expected.rows:
        raise InputError(f"{path}: it has {found.rows:,} rows, but was exported with {expected.rows:,}.")
    if found != expected:
        raise InputError(
            f"{path}: it was changed after it was exported: its checksum is not that in {MANIFEST}."
        )


@contextmanager
def filling(out: Path) -> Iterator[Path]:
    """Gives a folder whose content moves to `out` if all goes well. `out` must be new or empty."""
    staging = out / UNFINISHED
    try:
        is_new = not out.exists()
        if staging.exists():
            raise Conflict(f"Another export is writing to {out}, or was killed. If so, delete {staging}.")
        if not is_new and (not out.is_dir() or any(out.iterdir())):
            raise Conflict(f"{out} exists, and is not an empty folder. An export overwrites nothing.")
        staging.mkdir(parents=True)
    except OSError as error:
        raise Refused(f"{out} cannot be written: {error.strerror}.") from None
    try:
        yield staging
        for entry in list(staging.iterdir()):
            entry.rename(out / entry.name)
        staging.rmdir()
    except BaseException:
        shutil.rmtree(staging, ignore_errors=True)
        if is_new:
            with suppress(OSError):  # the user has put something there since
                out.rmdir()
        raise
