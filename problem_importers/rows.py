"""Records from JSON, Parquet and Arrow files, compressed or not, one at a time."""

import bz2
import codecs
import gzip
import io
import itertools
import json
import lzma
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from importlib import import_module
from pathlib import Path
from typing import IO, Annotated, Any, TypeVar

import ijson
from pydantic import BaseModel, BeforeValidator, StringConstraints, ValidationError

from problem_importers.findings import InputError, Skipped
from problem_importers.size_limit import (
    DEFAULT_MB,
    check_skippable,
    max_record_bytes,
    max_skippable_bytes,
    too_large,
)

MAX_TASK_ID_LENGTH = 128
TABLE_SUFFIXES = {".parquet", ".arrow"}
DATA_SUFFIXES = {".jsonl", ".ndjson", *TABLE_SUFFIXES}
HUB_DESCRIPTIONS = {"dataset_info.json", "dataset_infos.json", "dataset_dict.json", "state.json"}
BUFFER_BYTES = 1 << 20
MAX_BLANK_LINES = 100_000
MAX_DEPTH = 1000  # of an array's item; about there, Python's parser gives up on a line
MAX_TABLE_SWELLING = 100
UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda file: import_module("problem_importers.arrow").unpacked_zstd(file),
}

Shape = TypeVar("Shape", bound=BaseModel)


def _id_as_text(value: object) -> object:
    if isinstance(value, float) and value.is_integer():  # as data frames write whole numbers
        value = int(value)
    if type(value) is int:
        return str(value)
    if isinstance(value, str) and value.strip().isdecimal():  # the folder 0001 holds problem 1
        return value.strip().lstrip("0") or "0"
    return value


TaskId = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TASK_ID_LENGTH),
    BeforeValidator(_id_as_text),
]


@dataclass(frozen=True)
class Row:
    place: str  # such as `train.jsonl, line 7`
    fields: dict[str, Any]

    def parse(self, shape: type[Shape], what: str) -> Shape:
        """`what` completes "this is not ...". A null field counts as missing. Names are in any case."""
        aliases = [getattr(field.validation_alias, "choices", ()) for field in shape.model_fields.values()]
        spellings = itertools.chain(shape.model_fields, *aliases)
        names = {name.lower(): name for name in spellings if isinstance(name, str)}
        fields = {names.get(key.strip().lower(), key): v for key, v in self.fields.items() if v is not None}
        try:
            return shape.model_validate(fields)
        except ValidationError as error:
            raise InputError(f"{self.place}: this is not {what}: {first_cause(error)}.") from None


def first_cause(error: ValidationError) -> str:
    cause = error.errors()[0]
    field = ".".join(map(str, cause["loc"]))
    if cause["type"] == "missing":
        return f'it has no "{field}"'
    message = cause["msg"].removeprefix("Value error, ")
    if cause["type"] == "string_type" and isinstance(cause["input"], int | float):
        message += ". Put it in quotes"  # YAML reads 3.10 as 3.1 and 010 as 8, so the text is lost
    return f'"{field}": {message}' if field else message


def read_rows(path: Path) -> Iterator[Row]:
    """The records of a file, or of a folder's data files. One past the size limit is an error."""
    for row in read_rows_or_skip(path):
        if isinstance(row, Skipped):
            raise InputError(f"{row.id}: {row.reason}.")
        yield row


def read_rows_or_skip(path: Path, default_mb: int = DEFAULT_MB) -> Iterator[Row | Skipped]:
    """As `read_rows`, but a record past the size limit is skipped, under the name of its place."""
    with reading(path):
        files = data_files(path) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path}: this folder has no JSON, JSON Lines, Parquet or Arrow file.")
    is_empty = True
    for file in files:
        read = _table_rows if suffix_of(file) in TABLE_SUFFIXES else _json_rows
        with reading(file):
            for row in read(file, default_mb):
                is_empty = False
                yield row
    if is_empty:
        raise InputError(f"{path}: it is empty: there are no records in it.")


def data_files(folder: Path) -> list[Path]:
    with reading(folder):
        files = data_files_among([file for file in folder.iterdir() if file.is_file()])
        # A clone from the Hugging Face hub keeps them one level down.
        return files or data_files_among([file for file in folder.glob("data/*") if file.is_file()])


def data_files_among(files: list[Path]) -> list[Path]:
    visible = sorted(file for file in files if not file.name.startswith("."))
    # Beside other data, a .json file only describes it.
    plain_json = [
        file for file in visible if suffix_of(file) == ".json" and file.name not in HUB_DESCRIPTIONS
    ]
    return [file for file in visible if suffix_of(file) in DATA_SUFFIXES] or plain_json


def suffix_of(path: Path) -> str:
    """`.jsonl` for `train.jsonl.gz`."""
    return (Path(path.stem) if path.suffix.lower() in UNPACKERS else path).suffix.lower()


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Names the file in whatever goes wrong while it is read."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file or folder.") from None
    except (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{path}: it cannot be read: {getattr(error, 'strerror', None) or error}") from None


def decode(content: bytes, place: str) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as Windows PowerShell's `>` writes
        raise InputError(f"{place}: this is UTF-16. Save the file as UTF-8.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(
            f"{place}: byte {error.start + 1} is not UTF-8 text. Save the file as UTF-8."
        ) from None


def parse_json(text: str, place: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        raise InputError(f"{place}: broken JSON at {line}column {error.colno}: {error.msg}.") from None
    except RecursionError:
        raise InputError(f"{place}: the JSON is nested too deeply.") from None
    except ValueError:
        raise InputError(f"{place}: a number has too many digits. Write it as a string.") from None


@contextmanager
def unpacked(path: Path) -> Iterator[io.BufferedReader]:
    """The file's bytes, unpacked if it is named as compressed."""
    unpack = UNPACKERS.get(path.suffix.lower(), lambda file: file)
    with path.open("rb") as file, unpack(file) as stream:
        yield io.BufferedReader(stream, BUFFER_BYTES)


def _json_rows(path: Path, default_mb: int) -> Iterator[Row | Skipped]:
    with unpacked(path) as stream:
        if stream.peek().removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"["):
            yield from _array_items(stream, path, default_mb)
        else:
            yield from _lines(stream, path, default_mb)


def _lines(stream: io.BufferedReader, path: Path, default_mb: int) -> Iterator[Row | Skipped]:
    limit, last_record = max_record_bytes(default_mb), 0
    for number in itertools.count(1):
        place = f"{path}, line {number}"
        if not (line := stream.readline(limit + 1)):
            return
        if len(line) > limit:
            yield Skipped(place, too_large(default_mb))
            _pass_over(line, stream, place, default_mb)
        elif text := decode(line, place).strip():
            del line  # a large record is better not held three times
            if not text.startswith("{") or text == "{":
                raise InputError(f"{place}: expected JSON Lines, with one whole {{...}} object on each line.")
            row = Row(place, parse_json(text, place))
            del text
            yield row
        elif number - last_record > MAX_BLANK_LINES:
            raise InputError(f"{place}: there are more than {MAX_BLANK_LINES:,} blank lines in a row.")
        else:
            continue
        last_record = number


def _pass_over(piece: bytes, stream: io.BufferedReader, place: str, default_mb: int) -> None:
    """The rest of the line that starts with `piece`."""
    size = len(piece)
    while piece and not piece.endswith(b"\n"):
        size += len(piece := stream.readline(BUFFER_BYTES))
        check_skippable(size, place, default_mb)


class _Metered:
    """What ijson reads from. It knows the item that is being read, and how much of it has come."""

    def __init__(self, stream: io.BufferedReader, path: Path, default_mb: int) -> None:
        self._stream, self._path, self._default_mb = stream, path, default_mb
        self._number, self._size = 1, 0

    @property
    def place(self) -> str:
        return f"{self._path}, item {self._number}"

    def next_item(self) -> None:
        self._number, self._size = self._number + 1, 0

    def read(self, size: int) -> bytes:
        check_skippable(self._size, self.place, self._default_mb)
        # ijson scans an unfinished string again with each piece, so the pieces grow with the item.
        piece = self._stream.read(size and max(size, self._size // 4))
        self._size += len(piece)
        return piece


def _array_items(stream: io.BufferedReader, path: Path, default_mb: int) -> Iterator[Row | Skipped]:
    if stream.peek().startswith(codecs.BOM_UTF8):
        stream.read(len(codecs.BOM_UTF8))
    source = _Metered(stream, path, default_mb)
    events = ijson.basic_parse(source, buf_size=BUFFER_BYTES)
    try:
        next(events)
        for event, _ in events:
            if event == "start_map":
                yield _next_item(events, source.place, default_mb)
            elif event != "end_array":
                raise InputError(f"{source.place}: expected a {{...}} object.")
            source.next_item()
    except (ijson.JSONError, ValueError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise InputError(f"{source.place}: broken JSON: {cause}.") from None


def _next_item(events: Iterator[tuple[str, Any]], place: str, default_mb: int) -> Row | Skipped:
    builder = ijson.ObjectBuilder()
    builder.event("start_map", None)
    depth, room = 1, max_record_bytes(default_mb)
    while depth:
        event, value = next(events)
        depth += event.startswith("start_") - event.startswith("end_")
        if depth > MAX_DEPTH:
            raise InputError(f"{place}: the JSON is nested too deeply.")
        room -= len(value) + 3 if isinstance(value, str) else 2
        if room >= 0:
            # ijson's own option for floats would also cut integers to 64 bits.
            builder.event(event, float(value) if isinstance(value, Decimal) else value)
    return Row(place, builder.value) if room >= 0 else Skipped(place, too_large(default_mb))


def _table_rows(path: Path, default_mb: int) -> Iterator[Row | Skipped]:
    from problem_importers import arrow

    with _seekable(path) as file:
        rows = arrow.rows(file, suffix_of(path) == ".parquet", max_record_bytes(default_mb))
        for number, fields in enumerate(rows, 1):
            place = f"{path}, row {number}"
            yield Skipped(place, too_large(default_mb)) if fields is None else Row(place, fields)


@contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    if path.suffix.lower() not in UNPACKERS:
        with path.open("rb") as file:
            yield file
    else:
        with unpacked(path) as stream, tempfile.TemporaryFile() as copy:
            room = max(MAX_TABLE_SWELLING * path.stat().st_size, max_skippable_bytes())
            while piece := stream.read(BUFFER_BYTES):
                if (room := room - copy.write(piece)) < 0:
                    raise InputError(
                        f"{path}: it unpacks to over {MAX_TABLE_SWELLING} times its size. Unpack it first."
                    )
            copy.seek(0)
            yield copy
