"""LiveCodeBench (Jain et al., 2024): the code generation problems."""

import base64
import datetime
import pickletools
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pydantic import AliasChoices, BaseModel, Field, TypeAdapter

from judge_executors.problem import Case, Limits, Problem
from problem_importers import calls, stdio
from problem_importers.findings import Finding
from problem_importers.harness_rules import CONTEST_MEMORY_KB, loosened
from problem_importers.python_signatures import function_names
from problem_importers.records import Named, embedded_json, findings_in
from problem_importers.rows import TaskId, read_rows_or_skip
from problem_importers.size_limit import LARGE_MB, max_record_bytes, too_large

LIMITS = Limits(cpu_seconds=6, memory_kb=CONTEST_MEMORY_KB)
# From the harness's ERRATA.md, which names LeetCode's problems by their titles.
ERRATA = {
    "it has several right answers": (
        *("abc311_c", "abc326_d", "abc327_b", "abc333_e", "abc343_a", "abc343_e", "abc362_c", "arc185_c"),
        *("find-words-containing-character", "find-the-peaks"),
        "generate-binary-strings-without-adjacent-zeros",
    ),
    "it is interactive": ("abc337_e", "abc355_e"),
    "some of its tests are wrong": (
        *("abc350_c", "arc189_a", "apply-operations-to-make-string-empty", "most-frequent-ids"),
    ),
}
TEXT_OPCODES = {"UNICODE", "SHORT_BINUNICODE", "BINUNICODE", "BINUNICODE8"}
FRAMING_OPCODES = {"PROTO", "FRAME", "MEMOIZE", "PUT", "BINPUT", "STOP"}


class Record(Named):
    task_id: TaskId = Field(validation_alias=AliasChoices("question_id"))
    question_content: str
    public_test_cases: str | list[Any]
    private_test_cases: str | list[Any] = ""
    question_title: str = ""
    platform: str = ""
    contest_id: str | int = ""
    contest_date: Any = ""
    starter_code: str = ""
    difficulty: str = ""
    metadata: str | dict[str, Any] = ""


class Test(BaseModel):
    input: str
    output: str
    testtype: str = "stdin"


class Metadata(BaseModel):
    func_name: str | None = None


_TESTS = TypeAdapter(list[Test])


def read(path: Path) -> Iterator[Finding]:
    return findings_in(read_rows_or_skip(path, LARGE_MB), Record, "a LiveCodeBench problem", _problem)


def _problem(record: Record) -> Problem:
    public = _TESTS.validate_python(embedded_json(record.public_test_cases, "public_test_cases") or [])
    tests = public + _private_tests(record.private_test_cases)
    name = Metadata.model_validate(embedded_json(record.metadata, "metadata") or {}).func_name
    if name or any(test.testtype.lower() == "functional" for test in tests):
        name = name or next(iter(function_names(record.starter_code)), "")
        if not name:
            raise ValueError("its tests call a function, and it names none")
        pairs = map(_call, tests)
        problem = calls.problem_of(record.task_id, record.question_content, record.starter_code, name, pairs)
    else:
        cases = [Case(test.input, test.output) for test in tests]
        problem = stdio.problem_of(record.task_id, record.question_content, cases)
    return replace(
        problem,
        harness="livecodebench",
        limits=LIMITS,
        checker=loosened(problem, margin=0),
        held_out=_erratum(record) or problem.held_out,
        title=record.question_title.strip(),
        url=_url(record),
        difficulty=record.difficulty.strip().lower(),
        date=_date(record.contest_date),
        starter_code=record.starter_code,
        example_count=len(public),
    )


def _erratum(record: Record) -> str:
    names = {record.task_id.lower(), _slug(record)}
    fault = next((fault for fault, listed in ERRATA.items() if names.intersection(listed)), "")
    return fault and f"{fault}, as LiveCodeBench's errata say"


def _slug(record: Record) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", record.question_title.lower()))


def _call(test: Test) -> tuple[list[Any], Any]:
    arguments = [embedded_json(line, "input") for line in test.input.split("\n") if line.strip()]
    return arguments, embedded_json(test.output, "output")


def _private_tests(field: str | list[Any]) -> list[Test]:
    if isinstance(field, str) and re.match(r"\s*[^\s\[]", field):
        field = _pickled_text(_inflated(field))
    return _TESTS.validate_python(embedded_json(field, "private_test_cases") or [])


def _inflated(packed: str) -> bytes:
    limit = max_record_bytes(LARGE_MB)
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.b64decode(packed), limit + 1)
    except (zlib.error, ValueError):
        raise ValueError("its private tests are neither JSON nor base64 of zlib data") from None
    if len(content) > limit:
        raise ValueError(f"once its private tests are unpacked, {too_large(LARGE_MB)}")
    if not inflater.eof:
        raise ValueError("its private tests are cut short")
    return content


def _pickled_text(content: bytes) -> str:
    """The pickle is only parsed, never loaded: loading one can run code."""
    text = None
    try:
        for opcode, argument, _ in pickletools.genops(content):
            if opcode.name in TEXT_OPCODES and text is None:
                text = str(argument)
            elif opcode.name not in FRAMING_OPCODES:
                text = None
                break
    except ValueError:
        raise ValueError("its private tests are a broken pickle") from None
    if text is None:
        raise ValueError("its private tests are a pickle of more than a plain string, which could run code")
    return text


def _date(value: Any) -> datetime.date | None:
    if isinstance(value, int | float):  # as data frames write dates to JSON
        return TypeAdapter(datetime.datetime).validate_python(value).date()
    try:
        return datetime.date.fromisoformat(str(value).strip()[:10]) if value else None
    except ValueError:
        raise ValueError(f"its contest_date, {str(value)[:40]!r}, is not like 2024-12-31") from None


def _url(record: Record) -> str:
    contest, task = quote(str(record.contest_id), safe=""), quote(record.task_id, safe="")
    match record.platform.strip().lower():
        case "leetcode" if slug := _slug(record):
            return f"https://leetcode.com/problems/{slug}/"
        case "atcoder" if contest:
            return f"https://atcoder.jp/contests/{contest}/tasks/{task}"
        case "codeforces" if "_" in task:
            return f"https://codeforces.com/problemset/problem/{task.replace('_', '/')}"
    return ""
