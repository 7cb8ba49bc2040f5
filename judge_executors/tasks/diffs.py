"""Applying a unified diff. Models miscount lines, so a hunk is placed by its text, not its numbers."""

import re
from collections.abc import Mapping

START = re.compile(r"\s*(diff |Index: |--- .*\n\+\+\+ )")
FILE_HEADER = re.compile(r"^--- (.*)\n\+\+\+ (.*)\n", re.MULTILINE)
HUNK_HEADER = re.compile(r"^@@(?: -(\d{1,9}))?.*\n", re.MULTILINE)
NEXT_FILE = re.compile(r"^(?:diff |Index: |Only in )", re.MULTILINE)
UNSUPPORTED = re.compile(r"^(rename from|copy from|Binary files|GIT binary patch)", re.MULTILINE)
NO_FILE = "/dev/null"
MAX_HUNKS = 500


def is_diff(text: str) -> bool:
    return bool(START.match(text) and (FILE_HEADER.search(text) or text.lstrip().startswith("diff --git")))


def patched(files: Mapping[str, str], diff: str) -> dict[str, str]:
    """Raises ValueError, with the cause. The caller must check the paths that come out."""
    if unsupported := UNSUPPORTED.search(diff):
        raise ValueError(f"the diff has {unsupported[0]!r}. Only text can be changed, added or deleted")
    if not 0 < len(HUNK_HEADER.findall(diff)) <= MAX_HUNKS:
        raise ValueError(f"a diff must have from 1 to {MAX_HUNKS} hunks, each after a line `@@ ... @@`")
    result = dict(files)
    if any(HUNK_HEADER.search(FILE_HEADER.split(each)[0]) for each in NEXT_FILE.split(diff)):
        raise ValueError("in a diff, each file's hunks must follow its lines `--- PATH` and `+++ PATH`")
    _, *parts = FILE_HEADER.split(diff)
    for old_name, new_name, hunks in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        old, new = _path(old_name, result), _path(new_name, result)
        path = old if new == NO_FILE else new
        text = _with_hunks(path, "" if old == NO_FILE else result.get(path, ""), NEXT_FILE.split(hunks)[0])
        if new != NO_FILE:
            result[path] = text
        elif result.pop(path, None) is None:
            raise ValueError(f"the diff deletes {path[:100]!r}, which is not a file of the task")
    return result


def _path(name: str, files: Mapping[str, str]) -> str:
    path = name.partition("\t")[0].strip().removeprefix("./")
    return path if path in files else re.sub(r"^[ab]/", "", path)


def _with_hunks(path: str, text: str, hunks: str) -> str:
    _, *parts = HUNK_HEADER.split(hunks)
    text = "\n" + text  # so that every line follows a line break
    shift = 0
    for number, (first_line, hunk) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
        old, new = _sides(path, hunk)
        # A hunk with no old lines names the line that it follows.
        lines_before = max(0, int(first_line or 1) - bool(old) + shift)
        near = len("\n".join(text.split("\n")[: lines_before + 1])[: len(text) - 1])
        places = [text.find("\n" + old, near), text.rfind("\n" + old, 0, near + len(old) + 1)]
        if max(places) < 0:
            raise ValueError(f"hunk {number} of {path[:100]!r} does not match the file")
        at = min((place for place in places if place >= 0), key=lambda place: abs(place - near)) + 1
        text = text[:at] + new + text[at + len(old) :]
        shift += new.count("\n") - old.count("\n")
    return text[1:]


def _sides(path: str, hunk: str) -> tuple[str, str]:
    old, new = [], []
    # Editors strip the space from an empty line of context.
    for line in (line or " " for line in hunk.rstrip("\n").split("\n")):
        if line[0] not in " +-\\":
            raise ValueError(
                f"in the diff of {path[:100]!r}, {line[:60]!r} starts with none of ' ', '+', '-'"
            )
        if line[0] in " -":
            old.append(line[1:] + "\n")
        if line[0] in " +":
            new.append(line[1:] + "\n")
    return "".join(old), "".join(new)
