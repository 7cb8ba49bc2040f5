"""The Codeforces problems of open-r1, with the checkers that a model wrote for them."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, Field, TypeAdapter

from judge_executors.problem import Case, Checker, JuryProgram, Limits, Problem
from judge_executors.python_source import parse
from problem_importers import stdio
from problem_importers.codecontests import Test, as_rows
from problem_importers.contests.statements import examples_text, joined
from problem_importers.findings import Finding
from problem_importers.harness_rules import loosened
from problem_importers.records import Named, embedded_json, findings_in
from problem_importers.review import INTERACTIVE, reviewed
from problem_importers.rows import TaskId, read_rows_or_skip
from problem_importers.size_limit import LARGE_MB

# open-r1 runs `checker.py input answer output`, which prints its score. Few of them guard against a
# malformed output, so a crash is a wrong answer if the same checker takes the jury's own.
CALLER = """\
import contextlib, io, runpy, sys

given, output, answer = sys.argv[1:4]


def passes(path):
    sys.argv = ["checker.py", given, answer, path]
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.suppress(SystemExit):
        runpy.run_module("their_checker", run_name="__main__")
    return printed.getvalue().strip() in ("1", "100")


try:
    is_right = passes(output)
except Exception:
    if not passes(answer):
        raise
    is_right = False
sys.exit(0 if is_right else 1)
"""
LAST_DAY = 253_402_300_799

_TESTS = TypeAdapter(list[Test])


class Record(Named):
    task_id: TaskId = Field(validation_alias=AliasChoices("id", "task_id"))
    official_tests: Any
    title: str = ""
    description: str = ""
    input_format: str = ""
    output_format: str = ""
    interaction_format: str = ""
    note: str = ""
    examples: Any = []
    time_limit: float = Limits.cpu_seconds
    memory_limit: float = Field(Limits.memory_kb / 1024, allow_inf_nan=False)
    rating: int = 0
    tags: list[str] = []
    contest_start: int = Field(0, ge=0, le=LAST_DAY)
    input_mode: str = "stdio"
    generated_checker: str = ""


def read(path: Path) -> Iterator[Finding]:
    return findings_in(read_rows_or_skip(path, LARGE_MB), Record, "one of open-r1's problems", _problem)


def _problem(record: Record) -> Problem:
    if not record.description.strip():
        raise ValueError("it has no statement")
    examples, tests = _cases(record.examples, "examples"), _cases(record.official_tests, "official_tests")
    shown = {case.input.strip() for case in examples}
    # Where a statement shows an example in another form, only the official test is to be trusted.
    tests.sort(key=lambda case: case.input.strip() not in shown)
    uses_files = record.input_mode == "file"
    place = re.fullmatch(r"(\d+)/(\w+)", record.task_id)
    start = datetime.datetime.fromtimestamp(record.contest_start, datetime.timezone.utc)
    problem = Problem(
        record.task_id,
        _statement(record, examples),
        stdio.usable(tests or examples),
        limits=Limits(record.time_limit, int(record.memory_limit * 1024)),
        title=record.title.strip(),
        url=f"https://codeforces.com/problemset/problem/{place[0]}" if place else "",
        difficulty=str(record.rating or ""),
        tags=tuple(record.tags),
        date=start.date() if record.contest_start else None,
        held_out=INTERACTIVE if record.interaction_format.strip() else "",
        example_count=sum(case.input.strip() in shown for case in tests or examples),
        input_file="input.txt" if uses_files else "",
        output_file="output.txt" if uses_files else "",
    )
    return reviewed(replace(problem, checker=_checker(record, problem)))


def _cases(tests: Any, name: str) -> list[Case]:
    listed = _TESTS.validate_python(as_rows(embedded_json(tests, name) or []))
    return [Case(test.input.replace("\r\n", "\n"), test.output.replace("\r\n", "\n")) for test in listed]


def _statement(record: Record, examples: list[Case]) -> str:
    def section(heading: str, text: str) -> str:
        return text.strip() and f"## {heading}\n\n{text}"

    return joined(
        record.description,
        section("Input", record.input_format),
        section("Output", record.output_format),
        section("Interaction", record.interaction_format),
        examples_text({"Input": case.input, "Output": case.output} for case in examples),
        section("Note", record.note),
    )


def _checker(record: Record, problem: Problem) -> Checker:
    if record.generated_checker.strip():
        parse(record.generated_checker, "its checker")
        files = {"their_checker.py": record.generated_checker}
        return Checker("own", program=JuryProgram("python", CALLER, "dmoj", files))
    words = {word.lower() for case in problem.cases for word in re.findall("[A-Za-z]+", case.output)}
    plain = replace(problem, checker=stdio.checker_for(problem.cases))
    return loosened(plain, ignore_case=True) if words and words <= {"yes", "no"} else plain.checker
