"""Cases whose texts stay on disk until they are used, so that a problem may be larger than memory."""

import os
import struct
import zipfile
import zlib
from dataclasses import dataclass
from typing import Any, BinaryIO

from judge_executors.outside import outside
from judge_executors.problem import Case, Provenance

MAX_TEXT_BYTES = 256 << 20
MEMBER_FIELDS = ("filename", "header_offset", "compress_type", "compress_size", "file_size", "CRC")
NAME_AND_EXTRA_SIZES = struct.Struct("<26xHH")  # the header before each member of a zip file


@dataclass(frozen=True)
class StoredText:
    """A file, or a member of a zip file."""

    path: str
    member: zipfile.ZipInfo | None = None
    is_verbatim: bool = (
        True  # else a person saved it, so a byte-order mark and the kind of line end mean nothing
    )

    @property
    def size(self) -> int:
        return self.member.file_size if self.member else os.path.getsize(self.path)

    @property
    def name(self) -> str:
        return self.member.filename if self.member else os.path.basename(self.path)

    def content(self) -> bytes:
        """Raises ValueError if it is gone, damaged or too large."""
        return _content(self)

    def read(self) -> str:
        """As `content`, and if it is not UTF-8."""
        text = _decoded(self.content(), self.name)
        return text if self.is_verbatim else text.removeprefix("\ufeff").replace("\r\n", "\n")

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker's Python may not be ours, and each version pickles a `ZipInfo` in its own way."""
        member = self.member and {name: getattr(self.member, name) for name in MEMBER_FIELDS}
        return _unpickled, (self.path, member, self.is_verbatim)


def _unpickled(path: str, member_fields: dict[str, Any] | None, is_verbatim: bool) -> StoredText:
    member = zipfile.ZipInfo() if member_fields else None
    for name, value in (member_fields or {}).items():
        setattr(member, name, value)
    return StoredText(path, member, is_verbatim)


@outside
def _content(text: StoredText) -> bytes:
    try:
        with open(text.path, "rb") as file:
            if text.size > MAX_TEXT_BYTES:
                raise ValueError(f"{text.name[-40:]!r} is over the limit of {MAX_TEXT_BYTES >> 20} MB")
            return _member_content(file, text.member) if text.member else file.read()
    except (OSError, zlib.error, struct.error) as error:
        raise ValueError(f"{text.name[-40:]!r} cannot be read: {error}") from None


def member_text(file: BinaryIO, member: zipfile.ZipInfo) -> str:
    return _decoded(_member_content(file, member), member.filename)


def _member_content(file: BinaryIO, member: zipfile.ZipInfo) -> bytes:
    """`ZipFile.open` would take longer than judging a small case does."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{member.filename[:40]!r} must be stored or deflated")
    file.seek(member.header_offset)
    file.seek(sum(NAME_AND_EXTRA_SIZES.unpack(file.read(NAME_AND_EXTRA_SIZES.size))), os.SEEK_CUR)
    content = file.read(min(member.compress_size, 2 * MAX_TEXT_BYTES))
    if member.compress_type == zipfile.ZIP_DEFLATED:
        content = zlib.decompressobj(-zlib.MAX_WBITS).decompress(content, member.file_size + 1)
    if len(content) != member.file_size or zlib.crc32(content) != member.CRC:
        raise ValueError(f"{member.filename[:40]!r} is damaged or encrypted")
    return content


def _decoded(content: bytes, name: str) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        raise ValueError(f"{name[-40:]!r} is not UTF-8 text") from None


class LargeCase(Case):
    """It reads `input` and `output` anew at each use, and equals the `Case` of the same texts."""

    _texts: tuple[str | StoredText, str | StoredText]

    def __init__(
        self,
        input: str | StoredText,
        output: str | StoredText = "",
        other_outputs: tuple[str, ...] = (),
        provenance: Provenance | None = None,
    ) -> None:
        vars(self).update(_texts=(input, output), other_outputs=other_outputs, provenance=provenance)

    @property
    def input(self) -> str:
        return _text(self._texts[0])

    @property
    def output(self) -> str:
        return _text(self._texts[1])

    @property
    def size(self) -> int:
        return sum(len(each) if isinstance(each, str) else each.size for each in self._texts)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Case) and loaded(self) == loaded(other)

    def __hash__(self) -> int:
        return hash(loaded(self))


def loaded(case: Case) -> Case:
    return case if type(case) is Case else Case(case.input, case.output, case.other_outputs, case.provenance)


def _text(text: str | StoredText) -> str:
    return text if isinstance(text, str) else text.read()
