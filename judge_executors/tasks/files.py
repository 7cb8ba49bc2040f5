"""A submission is one text. It holds one file, several files or a unified diff."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from judge_executors.tasks import diffs

MAX_FILES = 100
MAX_CHARACTERS = 1_000_000
HEADER = re.compile(r"^#+ ?file: ?(\S+)[ \t]*$\n?", re.IGNORECASE | re.MULTILINE)
SAFE_PATH = re.compile(r"(\w[\w.-]{0,79}/){0,7}\w[\w.-]{0,79}", re.ASCII)


def files_as_text(files: Mapping[str, str]) -> str:
    """The submission that holds these files. Raises ValueError for a path or text that it cannot hold."""
    check_paths(files)
    parts = []
    for path, text in files.items():
        text = _plain(text)
        if header := HEADER.search(text):
            raise ValueError(
                f"{path} has the line {header[0].strip()[:60]!r}, which would start another file"
            )
        parts.append(f"# file: {path}\n{text}")
    return "".join(parts)


def submitted_files(starter: Mapping[str, str], source: str) -> dict[str, str]:
    """The starter files as the submission leaves them. Raises ValueError, with the cause."""
    if len(source) > MAX_CHARACTERS:
        raise ValueError(f"the submission is over the limit of {MAX_CHARACTERS:,} characters")
    source = _plain(source)
    if diffs.is_diff(source):
        files = diffs.patched(starter, source)
    elif HEADER.match(source.lstrip()):
        _, *parts = HEADER.split(source.lstrip())
        paths = [path.removeprefix("./") for path in parts[::2]]
        files = {**starter, **dict(zip(paths, parts[1::2], strict=True))}
    elif path := only_module(starter):
        files = {**starter, path: source}
    else:
        raise ValueError("this task has several files. Start each with a line `# file: PATH`, or send a diff")
    check_paths(files)
    return files


def changed_modules(starter: Mapping[str, str], source: str) -> dict[str, str]:
    """The Python files that the submission changes or adds. Raises as `submitted_files` does."""
    files = submitted_files(starter, source)
    return {path: text for path, text in files.items() if path.endswith(".py") and text != starter.get(path)}


def only_module(starter: Mapping[str, str]) -> str | None:
    """The file that a submission with no header replaces."""
    modules = [path for path in starter if path.endswith(".py")]
    return modules[0] if len(modules) == 1 else None


def check_paths(paths: Iterable[str]) -> None:
    paths = list(paths)
    if len(paths) > MAX_FILES:
        raise ValueError(f"there are more than {MAX_FILES} files")
    for path in paths:
        if not SAFE_PATH.fullmatch(path) or "__pycache__" in path:
            raise ValueError(f"{path[:100]!r} is not a plain path inside the task's folder")
        if clash := set(map(str, PurePosixPath(path).parents)).intersection(paths):
            raise ValueError(f"{min(clash)} is both a file and a folder")


def _plain(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    return text if text.endswith("\n") or not text else text + "\n"
