"""Reading one task's folder."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from judge_executors import plain_yaml
from judge_executors.problem import Case, Grade, KnownWrong, Limits, Problem, Reference, Task
from judge_executors.tasks.files import MAX_CHARACTERS, MAX_FILES, files_as_text, submitted_files
from judge_executors.tasks.validation import validate_task
from judge_executors.validation import MAX_LIMITS
from problem_importers.findings import InputError
from problem_importers.tasks.graded_tests import graded_tests

SETTINGS = "task.yml"
# What a test patches in a library is patched in its own process alone.
PATCHING = re.compile(r"\bmonkeypatch\b|\bpatch[.(]")
LITTER = ("__pycache__", "Thumbs.db", "desktop.ini")


class _Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    title: str = ""
    difficulty: str = ""
    tags: tuple[str, ...] = ()
    points: float = Field(5, ge=0, allow_inf_nan=False)
    cpu_seconds: float = Field(10, gt=0, le=MAX_LIMITS.cpu_seconds)
    memory_mb: int = Field(512, ge=64, le=MAX_LIMITS.memory_kb // 1024)
    shares_process: bool | None = None
    wrong: dict[str, str] = {}  # for each known-wrong solution, the test that it must fail


def read_task(folder: Path) -> Problem:
    """Raises `InputError`, naming the file and the cause."""
    with _blaming(folder / SETTINGS) as path:
        settings = _Settings.model_validate(plain_yaml.load(_text(path).encode()) or {})
    starter, public, hidden = (_files(folder / name) for name in ("starter", "public", "hidden"))
    public_grades, hidden_grades = _grades(folder / "public", public), _grades(folder / "hidden", hidden)
    patches = any(map(PATCHING.search, (public | hidden).values()))
    shares_process = patches if settings.shares_process is None else settings.shares_process
    task = Task(starter, public, hidden, public_grades | hidden_grades, shares_process)
    reference = _submission(folder / "reference", starter)
    problem = Problem(
        task_id=folder.resolve().name,
        statement=_text(folder / "statement.md"),
        cases=tuple(map(Case, task.grades)),
        kind="task",
        limits=Limits(settings.cpu_seconds, settings.memory_mb * 1024),
        points=settings.points,
        title=settings.title,
        difficulty=settings.difficulty.lower(),
        tags=settings.tags,
        references=(Reference("python", reference),),
        task=task,
        known_wrong=tuple(_known_wrong(folder, settings.wrong, task, reference)),
        example_count=len(public_grades),
    )
    with _blaming(folder):
        if not problem.statement.strip():
            raise ValueError("statement.md is empty")
        files_as_text(starter)
        validate_task(problem)
    return problem


@contextmanager
def _blaming(path: Path) -> Iterator[Path]:
    try:
        yield path
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))[:100]
        if not field:
            raise InputError(f"{path}: it must hold settings, such as `title: Two sum`") from None
        known = f"unknown setting. Use: {', '.join(_Settings.model_fields)}"
        cause = known if first["type"] == "extra_forbidden" else first["msg"]
        raise InputError(f"{path}: {field}: {cause}") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(f"{path}: line {line}: this is not UTF-8. Save the file as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _refuse_link(path: Path) -> None:
    # A stranger's task could publish any file of this machine as a starter file.
    if path.is_symlink():
        raise InputError(f"{path}: a task may not hold a symbolic link")


def _text(path: Path) -> str:
    _refuse_link(path)
    with _blaming(path):
        if not path.is_file():
            raise ValueError("there is no such file")
        if path.stat().st_size > MAX_CHARACTERS:
            raise ValueError(f"it is over the limit of {MAX_CHARACTERS:,} bytes")
        text = path.read_text(encoding="utf-8-sig")
        if "\0" in text:
            raise ValueError("this is not UTF-8. Save the file as UTF-8.")
    return text if text.endswith("\n") or not text else text + "\n"


def _entries(folder: Path) -> list[Path]:
    _refuse_link(folder)
    with _blaming(folder):
        entries = sorted(folder.iterdir())
    return [
        each for each in entries if each.name not in LITTER and each.name[0] != "." and each.name[-1] != "~"
    ]


def _files(folder: Path) -> dict[str, str]:
    files, pending, seen = {}, _entries(folder), 0
    while pending:
        path, seen = pending.pop(0), seen + 1
        if seen > 2 * MAX_FILES:
            raise InputError(f"{folder}: there are more than {MAX_FILES} files")
        if path.is_dir():
            pending += _entries(path)
        else:
            files[path.relative_to(folder).as_posix()] = _text(path)
    if not files:
        raise InputError(f"{folder}: the folder is empty")
    return files


def _grades(folder: Path, files: dict[str, str]) -> dict[str, Grade]:
    grades: dict[str, Grade] = {}
    for name, source in files.items():
        with _blaming(folder / name):
            grades |= graded_tests(name, source) if name.endswith(".py") else {}
    if not grades:
        raise InputError(f"{folder}: no test found. Put functions named test_* in a file named test_*.py.")
    return grades


def _submission(path: Path, starter: dict[str, str]) -> str:
    """A folder of files that replace the starter's, or a file that holds a submission."""
    with _blaming(path):
        source = files_as_text(_files(path)) if path.is_dir() else _text(path)
        submitted_files(starter, source)
    return source


def _changed_reference(diff: Path, starter: dict[str, str], reference: str) -> str:
    with _blaming(diff):
        return files_as_text(submitted_files(submitted_files(starter, reference), _text(diff)))


def _known_wrong(
    folder: Path, meant_tests: dict[str, str], task: Task, reference: str
) -> Iterator[KnownWrong]:
    paths = {path.stem: path for path in _entries(folder / "wrong")} if (folder / "wrong").exists() else {}
    if unlisted := paths.keys() - meant_tests.keys():
        raise InputError(f"{folder / SETTINGS}: wrong: add `{min(unlisted)}:` and the test that it must fail")
    for name, test in meant_tests.items():
        matches = [test_id for test_id in task.grades if f"::{test_id}".endswith(f"::{test}")]
        if name not in paths:
            raise InputError(f"{folder / SETTINGS}: wrong.{name}: there is no such solution in wrong/")
        if len(matches) != 1:
            cause = "several tests have that name. Write FILE::TEST" if matches else "there is no such test"
            raise InputError(f"{folder / SETTINGS}: wrong.{name}: {test}: {cause}")
        if paths[name].suffix == ".diff":
            yield KnownWrong(name, _changed_reference(paths[name], task.starter, reference), matches[0])
        else:
            yield KnownWrong(name, _submission(paths[name], task.starter), matches[0])
