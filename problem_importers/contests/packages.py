"""One package, and how to find them: alone or in a contest's folder, zipped or not."""

import os
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from judge_executors import plain_yaml
from judge_executors.bundle import LOADED_BYTES
from judge_executors.large_cases import MAX_TEXT_BYTES, LargeCase, StoredText
from judge_executors.problem import Case
from problem_importers.contests.files import Files, files_in_folder, files_in_zip
from problem_importers.findings import Finding, InputError, Skipped, problem_in
from problem_importers.records import Named, converted
from problem_importers.rows import MAX_TASK_ID_LENGTH, reading
from problem_importers.size_limit import PACKAGE_MB, max_record_bytes, too_large
from problem_importers.unpacked import Unpacked

ZIP_SUFFIXES = (".zip", ".kpp")
MAX_SOURCE_BYTES = 4 << 20  # of a program, a statement or settings


class Package:
    """Its methods raise ValueError, with the file and the cause."""

    def __init__(self, name: str, files: Files) -> None:
        self.name, self.files = name, files
        self.unpacked: Unpacked | None = None
        self._room = LOADED_BYTES
        self._check_size()

    def under(self, folder: str) -> list[str]:
        """Without hidden files, such as editors leave."""
        names = (name for name in self.files if name.startswith(f"{folder}/"))
        return sorted(name for name in names if "/." not in name[len(folder) :])

    def content(self, name: str, max_bytes: int = MAX_SOURCE_BYTES) -> bytes:
        return self._file(name, max_bytes).content()

    def text(self, name: str) -> str:
        return self._file(name, MAX_SOURCE_BYTES).read()

    def source(self, name: str) -> str:
        """A program's comments are in whatever encoding its author used."""
        return self.content(name).decode("utf-8-sig", errors="replace").replace("\r\n", "\n")

    def settings(self, name: str) -> dict[str, Any]:
        """Of a YAML file, which may be missing or empty."""
        if name not in self.files:
            return {}
        content = self.content(name)
        try:
            fields = plain_yaml.load(content, allows_aliases=True) or {}
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        if not isinstance(fields, dict):
            raise ValueError(f"{name} does not hold settings, such as `name: value`")
        return {key: value for key, value in fields.items() if value is not None}

    def case(self, given: str | None, wanted: str | None) -> Case:
        """The first are read now, as far as there is room for them."""
        texts = [self._file(name) if name else "" for name in (given, wanted)]
        case = LargeCase(texts[0], texts[1])
        self._room -= case.size
        return Case(case.input, case.output) if self._room >= 0 or not case.size else case

    def add_archive(self, name: str) -> list[str]:
        """Its members become files of the package, where that has none of their names. Gives those names."""
        members = files_in_zip(self._on_disk(self._file(name)), f"{self.name}/{name}")
        self.files = members | self.files
        self._check_size()
        return list(members)

    def _on_disk(self, file: StoredText) -> Path:
        if not file.member:
            return Path(file.path)
        self.unpacked = self.unpacked or Unpacked()
        return _taken_out(file, self.unpacked)

    def _file(self, name: str, max_bytes: int | None = None) -> StoredText:
        if not (file := self.files.get(posixpath.normpath(name))):
            raise ValueError(f"{name[:100]} is missing")
        if max_bytes and file.size > max_bytes:
            raise ValueError(f"{name[:100]} is over the limit of {max_bytes >> 20} MB")
        return file

    def _check_size(self) -> None:
        if cause := _why_too_large(self.files):
            raise ValueError(cause)


def _why_too_large(files: Files) -> str:
    if sum(file.size for file in files.values()) > max_record_bytes(PACKAGE_MB):
        return too_large(PACKAGE_MB)
    large = (name for name, file in files.items() if file.size > MAX_TEXT_BYTES and not _is_zip(name))
    return next((f"{name[:100]} is over the limit of {MAX_TEXT_BYTES >> 20} MB" for name in large), "")


@dataclass(frozen=True)
class _Found:
    name: str
    files: Callable[[], Files]
    unpacked: Unpacked | None = None


def findings_in_packages(
    path: Path, marker: str, what: str, convert: Callable[[Package], Finding]
) -> Iterator[Finding]:
    """A package is a folder with the file `marker`. One for which `convert` raises ValueError is skipped."""
    is_empty = True
    with reading(path):
        for found in _in_folder(path, marker) if path.is_dir() else _in_zip(path, str(path), marker):
            is_empty = False
            if isinstance(found, Skipped):
                yield found
                continue
            name = found.name.strip()[:MAX_TASK_ID_LENGTH]
            yield converted(Named.model_construct(task_id=name), partial(_converted, found, convert))
    if is_empty:
        raise InputError(f"{path}: it holds no {what}, which is a folder with a file named {marker}.")


def _converted(found: _Found, convert: Callable[[Package], Finding], named: Named) -> Finding:
    package = Package(named.task_id, found.files())
    finding = convert(package)
    for unpacked in (found.unpacked, package.unpacked):
        if unpacked and not isinstance(finding, Skipped):
            unpacked.keep_for(problem_in(finding))
    return finding


def _in_folder(path: Path, marker: str) -> Iterator[_Found | Skipped]:
    archives, names = [], set()
    for folder, subfolders, files in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        if marker in files:
            subfolders.clear()
            names.add(name := Path(os.path.abspath(folder)).name)
            yield _Found(name, partial(files_in_folder, Path(folder), path))
        else:
            archives += [Path(folder, name) for name in sorted(files) if _is_zip(name)]
    for archive in archives:
        try:  # a contest's folder often has each package in both forms
            yield from (found for found in _in_zip(archive, str(archive), marker) if found.name not in names)
        except InputError as error:
            yield Skipped(archive.stem, str(error).removesuffix("."))


def _in_zip(path: Path, place: str, marker: str, unpacked: Unpacked | None = None) -> Iterator[_Found]:
    files = files_in_zip(path, place)
    roots = {name.removesuffix(marker) for name in files if posixpath.basename(name) == marker}
    packages: dict[str, Files] = {}
    for name, file in files.items():
        folders = ("", *(name[: at + 1] for at, letter in enumerate(name) if letter == "/"))
        if (root := next((each for each in folders if each in roots), None)) is not None:
            packages.setdefault(root, {})[name.removeprefix(root)] = file
    if cause := next(filter(None, map(_why_too_large, packages.values())), None):
        raise InputError(f"{place}: unpacked, {cause}.")
    for root, own in sorted(packages.items()):
        yield _Found(posixpath.basename(root.rstrip("/")) or Path(place).stem, own.copy, unpacked)
    if not packages and not unpacked:
        for name in sorted(filter(_is_zip, files)):
            yield from _in_inner_zip(files[name], f"{place}/{name}", marker)


def _in_inner_zip(file: StoredText, place: str, marker: str) -> Iterator[_Found]:
    if file.size > max_record_bytes(PACKAGE_MB):
        raise InputError(f"{place}: {too_large(PACKAGE_MB)}.")
    try:
        path = _taken_out(file, unpacked := Unpacked())
    except ValueError as error:
        raise InputError(f"{place}: {error}.") from None
    return _in_zip(path, place, marker, unpacked)


def _taken_out(file: StoredText, unpacked: Unpacked) -> Path:
    assert file.member
    try:
        with zipfile.ZipFile(file.path) as archive:
            return unpacked.add(archive, file.member, f"{file.member.header_offset}.zip")
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError(f"{file.member.filename[:100]} cannot be unpacked: {error}") from None


def _is_zip(name: str) -> bool:
    return name.lower().endswith(ZIP_SUFFIXES) and not posixpath.basename(name).startswith(".")
