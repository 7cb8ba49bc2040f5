"""The problem package format of Kattis and the ICPC, in its legacy and current versions."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge_executors.problem import Checker, JuryProgram, Limits, Problem, TimeRule
from problem_importers.contests.kattis.data import read_tests
from problem_importers.contests.kattis.settings import Settings, read_settings
from problem_importers.contests.kattis.statement import read_statement
from problem_importers.contests.kattis.submissions import read_submissions
from problem_importers.contests.packages import Package, findings_in_packages
from problem_importers.contests.programs import jury_program, sorted_out
from problem_importers.findings import Finding, Untimed

NOT_JUDGED = {
    "multi-pass": "it runs a submission several times on each case",
    "submit-answer": "it takes answers, not programs",
}
ONLY_SAMPLES = "it has no secret tests, only its samples. If generators make the others, run those first"
DEFAULT_MEMORY_MB = 2048
FLAGS = {"case_sensitive": ("ignore_case", False), "space_change_sensitive": ("keeps_spaces", True)}
TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


def read(path: Path) -> Iterator[Finding]:
    return findings_in_packages(path, "problem.yaml", "Kattis package", _problem)


def _problem(package: Package) -> Finding:
    settings = read_settings(package)
    _refuse_what_is_not_judged(package, settings)
    validator, input_validators = _output_validator(package, settings), _input_validators(package, settings)
    is_interactive = "interactive" in settings.traits
    tests = read_tests(package, settings, next(iter(input_validators), ""))
    statement = read_statement(package, settings, is_interactive)
    references, known_wrong = sorted_out(read_submissions(package, settings))
    problem = Problem(
        package.name,
        statement.text,
        tests.cases,
        limits=Limits(memory_kb=(settings.limits.memory or DEFAULT_MEMORY_MB) * 1024),
        title=statement.title,
        tags=tuple(settings.keywords),
        references=references,
        known_wrong=known_wrong,
        held_out=ONLY_SAMPLES if tests.example_count == len(tests.cases) else statement.held_out,
        example_count=0 if is_interactive else tests.example_count,
        input_validators=tuple(input_validators.values())[: tests.validator_count],
        groups=tests.groups,
        figures=statement.figures,
    )
    if not validator:
        problem = _with_default_validator(problem)
    elif is_interactive:
        problem = replace(problem, interactor=validator)
    else:
        problem = replace(problem, checker=Checker("own", program=validator))
    if seconds := settings.limits.time_limit or _domjudge_time_limit(package):
        return replace(problem, limits=replace(problem.limits, cpu_seconds=seconds))
    return Untimed(problem, TimeRule(settings.time_multiplier, settings.limits.time_resolution))


def _refuse_what_is_not_judged(package: Package, settings: Settings) -> None:
    for trait, cause in NOT_JUDGED.items():
        if trait in settings.traits:
            raise ValueError(cause)
    if package.under("include"):
        raise ValueError("it adds its own code to each submission (include/)")
    if any(".files/" in path for path in package.under("data")):
        raise ValueError("its cases give a submission files")
    if package.under("static_validator"):
        raise ValueError("it judges a submission's source (static_validator/)")


def _programs(package: Package, *folders: str) -> dict[str, list[str]]:
    """Each file or folder in them is one, with these files."""
    programs: dict[str, list[str]] = {}
    for folder in folders:
        for path in package.under(folder):
            entry, is_folder, _ = path.removeprefix(f"{folder}/").partition("/")
            programs.setdefault(entry if is_folder else posixpath.splitext(entry)[0], []).append(path)
    return programs


def _output_validator(package: Package, settings: Settings) -> JuryProgram | None:
    if settings.is_legacy and "custom" not in settings.traits:
        return None
    current = package.under("output_validator")
    candidates = [current] if current else list(_programs(package, "output_validators").values())
    if not (candidates or settings.traits & {"custom", "interactive"}):
        return None
    beside = [
        path for path in package.under("output_validators") if path.endswith(".h") and path.count("/") < 2
    ]
    usable, failure = [], ValueError("its output validator is missing")
    for paths in candidates:
        try:
            usable.append(jury_program(package, paths, "kattis", "output validator", beside))
        except ValueError as error:
            failure = error
    if len(usable) > 1:
        raise ValueError("it has several output validators, and CodeArena runs one")
    if not usable:
        raise failure
    return settings.with_constants(usable[0])


def _input_validators(package: Package, settings: Settings) -> dict[str, JuryProgram]:
    """They decide no verdict, so those in other languages, such as Checktestdata, are left out."""
    validators = {}
    for name, paths in _programs(package, "input_validators", "input_format_validators").items():
        with suppress(ValueError):
            validators[name] = settings.with_constants(jury_program(package, paths, "kattis", "validator"))
    return validators


def _with_default_validator(problem: Problem) -> Problem:
    checkers = [_default_validator(list(group.checker_arguments)) for group in problem.groups]
    if any(each != checkers[0] for each in checkers):
        raise ValueError("its groups give the default output validator different flags")
    groups = tuple(replace(group, checker_arguments=()) for group in problem.groups)
    return replace(problem, checker=checkers[0], groups=groups)


def _default_validator(flags: list[str]) -> Checker:
    options: dict[str, bool | int | float] = {"ignore_case": True}
    while flags:
        if (flag := flags.pop(0)) in FLAGS:
            options.update([FLAGS[flag]])
        elif flag in TOLERANCES and flags and re.fullmatch(r"[\d.]+(?:[eE][-+]?\d+)?", flags[0]):
            options |= dict.fromkeys(TOLERANCES[flag], float(flags.pop(0)))
        else:
            raise ValueError(f"the default output validator has no flag {flag[:40]!r}, or it lacks a number")
    return Checker("contest", options)


def _domjudge_time_limit(package: Package) -> float | None:
    for name, before in ((".timelimit", r"\A"), ("domjudge-problem.ini", r"^\s*timelimit\s*=")):
        if name in package.files and (
            found := re.search(rf"(?m){before}[\s'\"]*(\d*\.?\d+)", package.text(name))
        ):
            return float(found[1])
    return None
