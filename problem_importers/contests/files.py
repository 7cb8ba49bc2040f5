"""The files of a folder or a zip file, by their paths. A zip file is read where it is."""

import posixpath
import re
import stat
import zipfile
from collections.abc import Iterator
from pathlib import Path

from judge_executors.large_cases import StoredText
from problem_importers.findings import InputError

MAX_FILES = 500_000
MAX_DEPTH = 32
MAX_LINK_BYTES = 4096
ESCAPES = re.compile(r"^/|^[A-Za-z]:|(?:^|/)\.\.(?:/|$)")
IGNORED = {".git", "__MACOSX", "__pycache__"}

Files = dict[str, StoredText]


class _Outside(StoredText):
    """A link that leaves the imported folder, which could make any file of this machine a test."""

    @property
    def size(self) -> int:
        return 0

    def content(self) -> bytes:
        raise ValueError(f"{self.path} is a link to nothing, or to a place outside the imported folder")


def files_in_folder(root: Path, imported: Path) -> Files:
    """Packages of one contest may share files by links. One that leads further fails only if it is used."""
    files: Files = {}
    inside = imported.resolve()
    for number, path in enumerate(_walk(root, 0)):
        if number > MAX_FILES:
            raise ValueError(f"it has over {MAX_FILES:,} files")
        name = path.relative_to(root).as_posix()
        if path.is_symlink() and not (path.exists() and path.resolve().is_relative_to(inside)):
            files[name] = _Outside(name)
            if path.is_dir():
                files[name].content()  # whether it is used, only a look inside would tell
        elif path.is_file():
            files[name] = StoredText(str(path.absolute()), is_verbatim=False)
    return files


def _walk(folder: Path, depth: int) -> Iterator[Path]:
    if depth > MAX_DEPTH:
        raise ValueError(f"its folders are nested more than {MAX_DEPTH} deep, or link to each other")
    for path in sorted(folder.iterdir()):
        if path.name not in IGNORED:
            yield path
            if path.is_dir():
                yield from _walk(path, depth + 1)


def files_in_zip(path: Path, place: str) -> Files:
    """`place` is its name for the user."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, RuntimeError, ValueError) as error:
        raise InputError(f"{place}: expected a folder or a zip file: {error}.") from None
    if len(members) > MAX_FILES:
        raise InputError(f"{place}: it has over {MAX_FILES:,} files.")
    files: Files = {}
    links: dict[str, str] = {}
    for member in members:
        name = member.filename.replace("\\", "/")  # as some Windows tools write it
        text = StoredText(str(path.absolute()), member, is_verbatim=False)
        target = name = name if ESCAPES.search(name) else posixpath.normpath(name)
        if stat.S_ISLNK(member.external_attr >> 16) and member.file_size <= MAX_LINK_BYTES:
            target = links[name] = _target(name, text, place)
        elif not member.filename.endswith(("/", "\\")) and IGNORED.isdisjoint(name.split("/")):
            files[name] = text
        if ESCAPES.search(name) or ESCAPES.search(target):
            raise InputError(f"{place}: {member.filename[:100]!r} leads out of the archive's folder.")
    return _with_links(files, links, place)


def _target(name: str, link: StoredText, place: str) -> str:
    try:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), link.read()))
    except ValueError as error:
        raise InputError(f"{place}: {error}.") from None


def _with_links(files: Files, links: dict[str, str], place: str) -> Files:
    """Packages share cases among groups by links to files, to folders and to other links."""
    for _ in range(MAX_DEPTH):
        count = len(files)
        files |= {name: files[target] for name, target in links.items() if target in files}
        to_folders: dict[str, list[str]] = {}
        for name in links.keys() - files.keys():
            to_folders.setdefault(links[name], []).append(name)
        for path in list(files) if to_folders else ():
            for slash in re.finditer("/", path):
                names = to_folders.get(path[: slash.start()], ())
                files |= {name + path[slash.start() :]: files[path] for name in names}
            if len(files) > MAX_FILES:
                raise InputError(f"{place}: with its links, it has over {MAX_FILES:,} files.")
        if len(files) == count:
            return files
    raise InputError(f"{place}: its links lead to each other.")
