"""Our own bundles: one folder, a folder of them, or a zip file of either."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge_executors.bundle import read_bundle
from judge_executors.languages import UnknownLanguage, find_language
from judge_executors.problem import Problem, Reference
from problem_importers.findings import Finding, InputError, Skipped
from problem_importers.review import reviewed
from problem_importers.rows import MAX_TASK_ID_LENGTH, reading
from problem_importers.size_limit import PACKAGE_MB, max_record_bytes, too_large
from problem_importers.unpacked import Unpacked

DESCRIPTION = "problem.yml"


def read(path: Path) -> Iterator[Finding]:
    is_empty = True
    with reading(path):
        for finding in _in_folder(path) if path.is_dir() else _in_zip(path):
            is_empty = False
            yield finding
    if is_empty:
        raise InputError(f"{path}: it holds no bundle, which is a folder with a {DESCRIPTION}.")


def _in_folder(path: Path) -> Iterator[Finding]:
    if (path / DESCRIPTION).exists():
        yield _finding(path, path)
        return
    for folder, subfolders, _ in os.walk(path):
        visible = sorted(name for name in subfolders if not name.startswith("."))
        bundles = [name for name in visible if Path(folder, name, DESCRIPTION).exists()]
        yield from (_finding(Path(folder, name), Path(folder, name)) for name in bundles)
        subfolders[:] = sorted(set(visible) - set(bundles))


def _in_zip(path: Path) -> Iterator[Finding]:
    try:
        with zipfile.ZipFile(path) as archive:
            folders: dict[PurePosixPath, dict[str, zipfile.ZipInfo]] = {}
            for member in archive.infolist():
                name = PurePosixPath(member.filename.replace("\\", "/"))  # as some Windows tools write it
                if name.name == DESCRIPTION or name.suffix == ".zip":
                    folders.setdefault(name.parent, {})[name.name] = member
            for folder, members in sorted(folders.items()):
                if DESCRIPTION in members:
                    yield _unpacked(archive, members, Path(f"{path}/{folder}"))
    # zipfile raises RuntimeError for encryption, and its subclass for features that it lacks.
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError) as error:
        raise InputError(f"{path}: expected a folder or a zip file of bundles: {error}.") from None


def _unpacked(archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo], place: Path) -> Finding:
    if sum(member.file_size for member in members.values()) > max_record_bytes(PACKAGE_MB):
        return Skipped(str(place), too_large(PACKAGE_MB))
    unpacked = Unpacked()
    for name, member in members.items():
        unpacked.add(archive, member, name)
    if isinstance(finding := _finding(unpacked.folder, place), Problem):
        unpacked.keep_for(finding)
    return finding


def _finding(folder: Path, place: Path) -> Finding:
    """`place` is the folder's name for the user."""
    if any(_unpacked_size(archive) > max_record_bytes(PACKAGE_MB) for archive in folder.glob("*.zip")):
        return Skipped(str(place), too_large(PACKAGE_MB))
    try:
        problem = read_bundle(folder)
    except ValueError as error:
        raise InputError(f"{str(error).replace(str(folder), str(place), 1)}.") from None
    if not 0 < len(problem.task_id.strip()) <= MAX_TASK_ID_LENGTH:
        raise InputError(f"{place / DESCRIPTION}: task_id must have 1 to {MAX_TASK_ID_LENGTH} characters.")
    return reviewed(replace(problem, references=tuple(map(_with_usual_spelling, problem.references))))


def _with_usual_spelling(reference: Reference) -> Reference:
    with suppress(UnknownLanguage):  # it stays as it is, and is never run
        return replace(reference, language=find_language(reference.language).name)
    return reference


def _unpacked_size(path: Path) -> int:
    # A broken archive is for `read_bundle` to report, if it is the one in use.
    with suppress(zipfile.BadZipFile, OSError, RuntimeError, ValueError), zipfile.ZipFile(path) as archive:
        return sum(member.file_size for member in archive.infolist())
    return 0
