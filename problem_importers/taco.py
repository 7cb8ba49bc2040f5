"""TACO (Li et al., 2023). It has APPS's shape, more columns, and no ids."""

import ast
import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import AliasChoices, Field

from judge_executors.problem import Problem
from problem_importers import apps
from problem_importers.findings import Finding, Skipped
from problem_importers.records import findings_in
from problem_importers.rows import Row, TaskId

ID_NAMES = ("task_id", "id", "problem_id")
MAX_SECONDS = 30


class Record(apps.Record):
    task_id: TaskId = Field(validation_alias=AliasChoices(*ID_NAMES))
    name: str = ""
    tags: str | list[str] = ""
    date: str | datetime.date = ""
    time_limit: str | float = ""


def read(path: Path) -> Iterator[Finding]:
    return findings_in(_numbered(apps.rows_of_one_split(path, "TACO")), Record, "a TACO problem", _problem)


def _numbered(rows: Iterator[Row | Skipped]) -> Iterator[Row | Skipped]:
    """From 0, as TACO's own harness names them."""
    for number, row in enumerate(rows):
        if isinstance(row, Row) and not any(key.strip().lower() in ID_NAMES for key in row.fields):
            row.fields["task_id"] = number
        yield row


def _problem(record: Record) -> Problem:
    problem = apps.problem_of(record)
    stated = [float(each) for each in re.findall(r"\d+(?:\.\d+)?", str(record.time_limit))]
    seconds = max(problem.limits.cpu_seconds, *(each for each in stated if each <= MAX_SECONDS), 0)
    return replace(
        problem,
        title=record.name.strip(),
        difficulty=problem.difficulty.replace("unknown_difficulty", ""),
        tags=_tags(record.tags),
        date=_date(record.date),
        limits=replace(problem.limits, cpu_seconds=seconds),
    )


def _tags(tags: str | list[str]) -> tuple[str, ...]:
    """They are published as the text of a Python list."""
    with suppress(ValueError, SyntaxError, TypeError):
        return tuple(map(str, ast.literal_eval(tags[:2000]) if isinstance(tags, str) else tags))
    return ()


def _date(date: str | datetime.date) -> datetime.date | None:
    with suppress(ValueError):
        return datetime.date.fromisoformat(str(date)[:10])
    return None
