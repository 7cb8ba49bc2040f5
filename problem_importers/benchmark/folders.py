"""A problem as a folder of plain files."""

from pathlib import Path
from typing import Any

from judge_executors import plain_yaml
from problem_importers.findings import InputError
from problem_importers.natural_order import in_natural_order
from problem_importers.rows import Row, decode, reading
from problem_importers.size_limit import DEFAULT_MB, max_record_bytes, too_large

STATEMENT = "statement.md"
SETTINGS = "settings.yml"
ANSWER_SUFFIXES = (".out", ".ans")


def problem_folders(path: Path) -> list[Path]:
    """The folder itself, or those in it. Empty if it is not of this kind."""
    if not path.is_dir():
        return []
    if STATEMENT in _entries(path):
        return [path]
    folders = [each for each in _entries(path).values() if each.is_dir()]
    return folders if any(STATEMENT in _entries(each) for each in folders) else []


def row_of(folder: Path) -> Row:
    entries = _entries(folder)
    if STATEMENT not in entries:
        raise InputError(f"{folder}: it has no {STATEMENT}.")
    with reading(folder):
        if sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) > max_record_bytes(
            DEFAULT_MB
        ):
            raise InputError(f"{folder}: {too_large(DEFAULT_MB)}.")
    fields = {"task_id": folder.resolve().name, "statement": _text(entries[STATEMENT])}
    listed: dict[str, Any] = {
        name: _tests(entries[name]) for name in ("examples", "tests") if name in entries
    }
    if "solutions" in entries:
        files = _entries(entries["solutions"]).values()
        listed["solutions"] = [{"language": file.suffix[1:], "source": _text(file)} for file in files]
    settings = _settings(entries[SETTINGS]) if SETTINGS in entries else {}
    if twice := {key.lower() for key in settings} & {"statement", *listed}:
        raise InputError(f'{entries[SETTINGS]}: "{min(twice)}" is also given as files.')
    return Row(str(folder), fields | listed | settings)


def _tests(folder: Path) -> list[dict[str, str]]:
    files, tests = _entries(folder), []
    for name in [name for name in files if name.endswith(".in")]:
        answers = [files.pop(each) for suffix in ANSWER_SUFFIXES if (each := name[:-3] + suffix) in files]
        if len(answers) != 1:
            raise InputError(f"{files[name]}: it needs one answer beside it, named {name[:-3]}.out.")
        tests.append({"input": _text(files.pop(name)), "output": _text(answers[0])})
    if stray := [file for name, file in files.items() if name.endswith(ANSWER_SUFFIXES)]:
        raise InputError(f"{stray[0]}: it has no input beside it, named {stray[0].stem}.in.")
    return tests


def _settings(file: Path) -> dict[str, Any]:
    try:
        settings = plain_yaml.load(_text(file).encode()) or {}
    except ValueError as error:
        raise InputError(f"{file}: {error}.") from None
    if not isinstance(settings, dict):
        raise InputError(f'{file}: expected settings, such as "difficulty: easy".')
    return {str(key): value for key, value in settings.items()}


def _entries(folder: Path) -> dict[str, Path]:
    """By their names in lower case, without what systems and editors leave about."""
    with reading(folder):
        found = in_natural_order(each for each in folder.iterdir() if not each.name.startswith((".", "__")))
    return {each.name.lower(): each for each in found}


def _text(file: Path) -> str:
    with reading(file):
        return decode(file.read_bytes(), str(file)).replace("\r\n", "\n")
