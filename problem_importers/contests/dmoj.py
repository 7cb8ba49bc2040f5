"""The problem folders of a DMOJ judge. Nothing in them runs unconfined, as it would there."""

import itertools
from collections import ChainMap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import regex
from pydantic import BaseModel, ConfigDict, Field

from judge_executors.problem import Checker, Group, Limits, Problem
from problem_importers.contests.dmoj_checkers import checker_of, interactor_of
from problem_importers.contests.figures import Figures
from problem_importers.contests.grouping import sharing
from problem_importers.contests.packages import Package, findings_in_packages
from problem_importers.contests.statements import joined, with_figures
from problem_importers.findings import Finding

NOT_JUDGED = {
    "custom_judge": "its grader is Python that expects to run unconfined (custom_judge)",
    "signature_grader": "it adds its own code to each submission (signature_grader)",
    "generator": "a generator makes its tests",
    "binary_data": "its tests are not text",
    "symlinks": "its cases link files into a submission's folder",
}
# Where a problem lists no cases, the judge pairs its archive's files by such names.
CASE_NAME = r"^(?=.*?\.{0}|{0}).*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$"
MAX_MATCH_SECONDS = 1
STATEMENTS = ("statement.md", "problem.md", "description.md")
NO_STATEMENT = "A DMOJ site keeps this problem's statement. Its folder has none."


class Entry(BaseModel):
    """A case or a batch, with what it inherits."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    given: str | None = Field(None, alias="in")
    out: str | None = None
    points: float = 1
    dependencies: list[int] = []
    checker: Any = None
    batched: list[dict[str, Any]] | None = None


class Settings(BaseModel):
    archive: str = ""
    test_cases: list[dict[str, Any]] | dict[str, Any] = {}
    pretest_test_cases: list[dict[str, Any]] = []
    interactive: dict[str, Any] = {}
    file_io: dict[str, str] = {}
    # A site keeps the limits. In a folder, they are our own addition.
    time_limit: float = Limits.cpu_seconds
    memory_limit: int = Limits.memory_kb


def read(path: Path) -> Iterator[Finding]:
    return findings_in_packages(path, "init.yml", "DMOJ problem", _problem)


def _problem(package: Package) -> Problem:
    fields = package.settings("init.yml")
    _refuse_what_is_not_judged(fields)
    settings = Settings.model_validate(fields)
    members = package.add_archive(settings.archive) if settings.archive else []
    listed = settings.test_cases
    if isinstance(listed, dict):
        listed = _matched_cases(members, listed)
    cases, groups = _grouped(settings.pretest_test_cases, listed, fields)
    if any(each.checker != cases[0].checker for each in cases):
        raise ValueError("its cases have different checkers")
    path = next((name for name in package.files if name.lower() in STATEMENTS), None)
    figures = Figures(package, "")
    return Problem(
        package.name,
        joined(with_figures(package.text(path), figures))
        if path
        else joined(f"# {package.name}", NO_STATEMENT),
        tuple(package.case(each.given, each.out) for each in cases),
        checker=Checker() if settings.interactive else checker_of(package, cases[0].checker),
        limits=Limits(settings.time_limit, settings.memory_limit),
        interactor=interactor_of(package, settings.interactive) if settings.interactive else None,
        groups=tuple(groups),
        input_file=settings.file_io.get("input", ""),
        output_file=settings.file_io.get("output", ""),
        figures=figures.by_name,
    )


def _refuse_what_is_not_judged(fields: Mapping[str, Any]) -> None:
    for key, value in fields.items():
        if value and key in NOT_JUDGED:
            raise ValueError(NOT_JUDGED[key])
        if str(key).endswith("+"):
            raise ValueError(f"its key {str(key)[:40]!r} is Python that expects to run unconfined")


def _entry(fields: dict[str, Any], *parents: dict[str, Any]) -> Entry:
    _refuse_what_is_not_judged(fields)
    inherited = {key: value for key, value in ChainMap(fields, *parents).items() if value is not None}
    return Entry.model_validate(inherited | {"batched": fields.get("batched")})


def _grouped(
    pretests: list[dict[str, Any]], listed: list[dict[str, Any]], root: dict[str, Any]
) -> tuple[list[Entry], list[Group]]:
    cases, groups = [], []
    for fields in pretests:  # they give no points, but must pass
        cases += [_entry(each, fields, root) for each in _entry(fields, root).batched or [fields]]
    if cases:
        groups.append(Group("pretests", len(cases)))
    batch_numbers = itertools.count(1)
    for is_batch, run in itertools.groupby(listed, lambda fields: "batched" in fields):
        if not is_batch:
            loose = [_entry(fields, root) for fields in run]
            groups += sharing(f"cases from {len(cases) + 1}", [each.points for each in loose])
            cases += loose
            continue
        for fields in run:
            batch = _entry(fields, root)
            needs = tuple(f"batch {number}" for number in batch.dependencies)
            groups.append(
                Group(f"batch {next(batch_numbers)}", len(batch.batched or []), batch.points, needs)
            )
            cases += [_entry(each, fields, root) for each in batch.batched or []]
    if not cases:
        raise ValueError("it has no tests")
    return cases, groups


def _matched_cases(names: list[str], formats: dict[str, Any]) -> list[dict[str, Any]]:
    batches: dict[tuple[Any, ...], dict[tuple[Any, ...], dict[str, str]]] = {}
    for key, option in (("in", "input_format"), ("out", "output_format")):
        for name in names:
            if found := _match(str(formats.get(option) or CASE_NAME.format(key)), name):
                batch, case = found.groupdict().get("batch"), found.groupdict().get("case") or ""
                batches.setdefault((*_order(batch or case), bool(batch)), {}).setdefault(_order(case), {})[
                    key
                ] = name
    listed: list[dict[str, Any]] = []
    for place, cases in sorted(batches.items()):
        own = [case for _, case in sorted(cases.items())]
        listed.append({"batched": own} if place[-1] else dict(own[0]))
    if not isinstance(points := formats.get("case_points") or [], list) or 0 < len(points) < len(listed):
        raise ValueError("its case_points must list a number for each case or batch")
    return [each | {"points": worth} for each, worth in zip(listed, points, strict=False)] or listed


def _match(pattern: str, name: str) -> "regex.Match[str] | None":
    try:
        return regex.match(pattern, name, regex.IGNORECASE, timeout=MAX_MATCH_SECONDS)
    except (regex.error, TimeoutError) as error:
        raise ValueError(f"its pattern for the names of cases cannot be used: {error}") from None


def _order(label: str) -> tuple[bool, int, str]:
    return (True, int(label), "") if label.isdecimal() else (False, 0, label)
