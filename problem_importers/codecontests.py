"""CodeContests (Li et al., 2022), in DeepMind's shape or in SandboxFusion's."""

import re
import string
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, TypeAdapter, model_validator

from judge_executors.problem import Case, Limits, Problem, Reference
from problem_importers import stdio
from problem_importers.findings import Finding, Skipped
from problem_importers.harness_rules import loosened
from problem_importers.records import Named, embedded_json, findings_in
from problem_importers.review import INTERACTIVE
from problem_importers.rows import MAX_TASK_ID_LENGTH, Row, TaskId, read_rows_or_skip

# Python 2, which is number 1, is not one of our languages.
LANGUAGES = {"python": (3, "PYTHON3"), "cpp": (2, "CPP"), "java": (4, "JAVA")}
REFERENCES_PER_LANGUAGE = 10  # a problem may have thousands
DIFFICULTIES = ("", "easy", "medium", "hard", "harder", "hardest", "external", *string.ascii_lowercase)
MARGIN = 1e-5
LEAST_LIMITS = Limits(cpu_seconds=10)  # the time that DeepMind's tester allows
MAX_LIMITS = Limits(cpu_seconds=30, memory_kb=2 * 1024 * 1024)

NumberOrName = Annotated[int | str, Field(union_mode="left_to_right")]  # so that "3" is a number


def as_rows(value: Any) -> Any:
    """The Hugging Face hub stores a list of records as a record of lists."""
    if not (isinstance(value, dict) and all(isinstance(column, list) for column in value.values())):
        return value
    if len({len(column) for column in value.values()}) > 1:
        raise ValueError(f"its lists of {' and '.join(value)} differ in length")
    return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]


def _seconds(duration: Any) -> Any:
    if isinstance(duration, dict):
        parts = TypeAdapter(dict[str, float | None]).validate_python(duration)
        return (parts.get("seconds") or 0) + (parts.get("nanos") or 0) / 1e9
    return duration.removesuffix("s") if isinstance(duration, str) else duration


class Test(BaseModel):
    input: str = ""
    output: str = ""


class Solution(BaseModel):
    language: NumberOrName = 0
    solution: str = ""


class FusionTest(BaseModel):
    input: dict[str, str]
    output: dict[str, str]


class Labels(BaseModel):
    name: str = ""
    source: NumberOrName = 0
    difficulty: NumberOrName = 0


class Record(Named, Labels):
    task_id: TaskId = Field(validation_alias=AliasChoices("id", "name"))
    description: str = Field(validation_alias=AliasChoices("description", "content"))
    public_tests: Any = []
    private_tests: Any = []
    generated_tests: Any = []
    solutions: Any = []
    cf_contest_id: int = 0
    cf_index: str = ""
    cf_rating: int = 0
    cf_tags: list[str] = []
    time_limit: Annotated[float, BeforeValidator(_seconds)] = 0
    memory_limit_bytes: int = 0
    input_file: str = ""
    output_file: str = ""
    # SandboxFusion's:
    labels: str | dict[str, Any] = ""
    test: str | list[Any] = ""

    @model_validator(mode="after")
    def _is_codecontests(self) -> "Record":
        if not {"public_tests", "private_tests", "generated_tests", "test"} & self.model_fields_set:
            raise ValueError('it has no "public_tests"')
        return self


_TESTS = TypeAdapter(list[Test])
_FUSION_TESTS = TypeAdapter(list[FusionTest])
_SOLUTIONS = TypeAdapter(list[Solution])


def read(path: Path) -> Iterator[Finding]:
    return findings_in(_with_ids(read_rows_or_skip(path)), Record, "a CodeContests problem", _problem)


def _with_ids(rows: Iterator[Row | Skipped]) -> Iterator[Row | Skipped]:
    """DeepMind's records have only a name, which two sites may share. The second gets `NAME (2)`."""
    seen: Counter[str] = Counter()
    for row in rows:
        if isinstance(row, Row) and "id" not in row.fields and isinstance(row.fields.get("name"), str):
            name = row.fields["name"].strip()[: MAX_TASK_ID_LENGTH - 8]
            seen[name.casefold()] += 1  # ids are the same in any letter case
            count = seen[name.casefold()]
            row.fields["id"] = name if count == 1 else f"{name} ({count})"
        yield row


def _problem(record: Record) -> Problem:
    public = _cases(record.public_tests)
    fusion_tests = _FUSION_TESTS.validate_python(embedded_json(record.test, "test") or [])
    cases = [*public, *_cases(record.private_tests), *_cases(record.generated_tests)]
    cases += [Case(test.input.get("stdin", ""), test.output.get("stdout", "")) for test in fusion_tests]
    labels = Labels.model_validate(embedded_json(record.labels, "labels") or record)
    problem = stdio.problem_of(record.task_id, record.description, cases)
    return replace(
        problem,
        title=labels.name.strip(),
        url=_url(record, labels),
        difficulty=str(record.cf_rating or _difficulty(labels.difficulty)),
        tags=tuple(tag for tag in map(str.strip, record.cf_tags) if tag),
        limits=_limits(record),
        checker=loosened(problem, ignore_case=True, margin=MARGIN),
        held_out=INTERACTIVE if "interactive" in record.cf_tags else problem.held_out,
        references=tuple(_references(_SOLUTIONS.validate_python(as_rows(record.solutions)))),
        example_count=len(public) or problem.example_count,
        input_file=record.input_file.strip(),
        output_file=record.output_file.strip(),
    )


def _cases(tests: Any) -> list[Case]:
    return [Case(test.input, test.output) for test in _TESTS.validate_python(as_rows(tests))]


def _references(solutions: list[Solution]) -> Iterator[Reference]:
    for language, spellings in LANGUAGES.items():
        sources = [each.solution for each in solutions if each.language in spellings]
        yield from (Reference(language, source) for source in sources[:REFERENCES_PER_LANGUAGE])


def _limits(record: Record) -> Limits:
    """A contest sets its limits for C++, and ours hold for every language. So they only ever go up."""
    return Limits(
        min(max(LEAST_LIMITS.cpu_seconds, record.time_limit), MAX_LIMITS.cpu_seconds),
        min(max(LEAST_LIMITS.memory_kb, record.memory_limit_bytes // 1024), MAX_LIMITS.memory_kb),
    )


def _difficulty(value: int | str) -> str:
    if isinstance(value, int):
        return DIFFICULTIES[value] if 0 <= value < len(DIFFICULTIES) else ""
    return value.strip().lower().replace("unknown_difficulty", "")


def _url(record: Record, labels: Labels) -> str:
    place = f"{record.cf_contest_id}_{record.cf_index}." if record.cf_contest_id else labels.name
    if labels.source in (2, "CODEFORCES") and (match := re.match(r"(\d+)_(\w+)\.", place)):
        return f"https://codeforces.com/problemset/problem/{match[1]}/{match[2]}"
    if labels.source in (1, "CODECHEF") and labels.name:
        return f"https://www.codechef.com/problems/{quote(labels.name.strip().upper(), safe='')}"
    return ""
