"""APPS (Hendrycks et al., 2021), as rows or as numbered folders."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, BaseModel, Field, TypeAdapter

from judge_executors.problem import Case, Limits, Problem, Reference
from judge_executors.signature import fits
from problem_importers import calls, stdio
from problem_importers.findings import Finding, InputError, Skipped
from problem_importers.harness_rules import CONTEST_MEMORY_KB, loosened
from problem_importers.python_signatures import signature_from_stub
from problem_importers.records import Named, embedded_json, findings_in
from problem_importers.rows import Row, TaskId, data_files, decode, parse_json, read_rows_or_skip, reading
from problem_importers.size_limit import max_record_bytes, too_large

FOLDER_FILES = {
    "question": "question.txt",
    "input_output": "input_output.json",
    "solutions": "solutions.json",
    "starter_code": "starter_code.py",
}
STRAY_QUOTES = "its string arguments hold stray quotes, as published, so a right solution may be refused"
LIMITS = Limits(cpu_seconds=4, memory_kb=CONTEST_MEMORY_KB)
TOLERANCE = 1e-5  # the harness's too; but it would also take 100001 for 100000

_SOURCES = TypeAdapter(list[str])


class Record(Named):
    # The JSON Lines files on the Hugging Face hub say `id`; its loader renames that.
    task_id: TaskId = Field(validation_alias=AliasChoices("problem_id", "id"))
    question: str
    input_output: str | dict[str, Any] = ""
    solutions: str | list[str] = ""
    difficulty: str = ""
    url: str = ""
    starter_code: str = ""


class Tests(BaseModel):
    inputs: list[Any] = []
    outputs: list[Any] = []
    fn_name: str | None = None


def read(path: Path) -> Iterator[Finding]:
    rows = _folder_rows(path) if _problem_folders(path) else rows_of_one_split(path, "APPS")
    yield from findings_in(rows, Record, "an APPS problem", problem_of)


def problem_of(record: Record) -> Problem:
    tests = Tests.model_validate(embedded_json(record.input_output, "input_output") or {})
    if len(tests.inputs) != len(tests.outputs):
        raise ValueError(f"it has {len(tests.inputs)} inputs and {len(tests.outputs)} outputs")
    if tests.fn_name:
        problem = _function_problem(record, tests, tests.fn_name)
    else:
        cases = tuple(map(Case, map(_text, tests.inputs), map(_text, tests.outputs)))
        problem = stdio.problem_of(record.task_id, record.question, cases)
    solutions = _SOURCES.validate_python(embedded_json(record.solutions, "solutions") or [])
    return replace(
        problem,
        harness="apps",
        limits=LIMITS,
        checker=loosened(problem, tolerance=TOLERANCE, margin=0),
        url=record.url.strip(),
        difficulty=record.difficulty.strip().lower(),
        starter_code=record.starter_code,
        references=tuple(Reference("python", source) for source in solutions),
    )


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    if not isinstance(value, str | int | float):
        raise ValueError(f"a test holds {json.dumps(value)[:40]} in place of text")
    return str(value)


def _function_problem(record: Record, tests: Tests, name: str) -> Problem:
    returns = signature_from_stub(record.starter_code, name).function.returns
    is_wrapped = _is_wrapped(tests.outputs, returns)
    answers = [output[0] for output in tests.outputs] if is_wrapped else tests.outputs
    pairs = zip(map(_arguments, tests.inputs), answers, strict=True)
    problem = calls.problem_of(record.task_id, record.question, record.starter_code, name, pairs)
    if is_wrapped and returns == "any" and "codewars.com" not in record.url:
        # Nothing tells whether the list is the answer or its wrapping. APPS's own harness takes either.
        cases = tuple(replace(case, other_outputs=(f"[{case.output}]",)) for case in problem.cases)
        problem = replace(problem, cases=cases)
    if all(map(_has_stray_quotes, tests.inputs)):
        problem = replace(problem, held_out=problem.held_out or STRAY_QUOTES)
    return problem


def _is_wrapped(outputs: list[Any], returns: str) -> bool:
    """Codewars problems store each answer in a list of one."""
    if not all(isinstance(output, list) and len(output) == 1 for output in outputs):
        return False
    return returns == "any" or not all(fits(returns, output) for output in outputs)


def _arguments(values: Any) -> list[Any]:
    if not isinstance(values, list):
        raise ValueError(f"a test holds {json.dumps(values)[:40]} in place of a list of arguments")
    # JSON made the keys text. As in APPS's own harness, only the first argument gets integers back.
    return [_with_integer_keys(values[0]), *values[1:]] if values and isinstance(values[0], dict) else values


def _with_integer_keys(fields: dict[str, Any]) -> dict[Any, Any]:
    """Unchanged, unless every key is an integer as JSON would write it."""
    with suppress(ValueError):
        if all(str(int(key)) == key for key in fields):
            return {int(key): item for key, item in fields.items()}
    return fields


def _has_stray_quotes(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_has_stray_quotes, value))
    return isinstance(value, str) and len(value) > 1 and value[0] == value[-1] == '"'


def rows_of_one_split(path: Path, name: str) -> Iterator[Row | Skipped]:
    with reading(path):
        entries = [*filter(Path.is_dir, path.iterdir()), *data_files(path)] if path.is_dir() else []
    if {"train", "test"} <= {word for entry in entries for word in re.findall("[a-z]+", entry.name.lower())}:
        raise InputError(
            f"{path}: it holds both {name} splits, which are numbered separately. "
            "Import each one on its own, "
            f"with --dataset {name.lower()}-train and --dataset {name.lower()}-test."
        )
    return read_rows_or_skip(path)


def _problem_folders(path: Path) -> list[Path]:
    with reading(path):
        if (path / "question.txt").is_file():
            return [path]
        entries = path.iterdir() if path.is_dir() else []
        return sorted(entry for entry in entries if entry.name.isdecimal() and entry.is_dir())


def _folder_rows(path: Path) -> Iterator[Row | Skipped]:
    for folder in _problem_folders(path):
        if not (folder / "question.txt").is_file():
            raise InputError(f"{folder}: this is not an APPS problem: it has no question.txt.")
        with reading(folder):
            files = [folder / name for name in (*FOLDER_FILES.values(), "metadata.json")]
            size = sum(file.stat().st_size for file in files if file.exists())
        if size > max_record_bytes():
            yield Skipped(str(folder), too_large())
            continue
        metadata = parse_json(_read(folder / "metadata.json").strip() or "{}", str(folder / "metadata.json"))
        if not isinstance(metadata, dict):
            raise InputError(f"{folder / 'metadata.json'}: expected a {{...}} object.")
        texts = {field: _read(folder / name) for field, name in FOLDER_FILES.items()}
        yield Row(str(folder), {**metadata, **texts, "problem_id": folder.resolve().name})


def _read(file: Path) -> str:
    with reading(file):
        return decode(file.read_bytes(), str(file)).replace("\r\n", "\n") if file.exists() else ""
