"""A package's cases, and the groups that its folders and their settings make of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from judge_executors.problem import Case, Group
from problem_importers.contests.grouping import in_a_chain
from problem_importers.contests.kattis.settings import Lenient, Settings, Words
from problem_importers.contests.packages import Package

NO_BEST_SCORE = "its score has no known best, so nothing says when it is solved"
INHERITED = {
    *("input_validator_args", "input_validator_flags", "output_validator_args", "output_validator_flags"),
    *("args", "accept_score", "grader_flags", "grading", "range"),
}


class Options(Lenient):
    """Of `testdata.yaml`, `test_group.yaml` or a case's own file."""

    args: Words = []
    input_validator_args: dict[str, Words] | Words = []
    input_validator_flags: dict[str, Words] | Words = []
    output_validator_args: Words = []
    output_validator_flags: dict[str, Words] | Words = []
    # Scores, in the legacy version:
    accept_score: float = 1
    range: Words = []
    grading: Any = "default"
    grader_flags: Words = []
    # And in the current one:
    max_score: str = ""
    score_aggregation: str = ""
    require_pass: Words = []


class Test(NamedTuple):
    path: str  # without `.in`
    checker_arguments: tuple[str, ...]
    validator_arguments: tuple[str, ...]


@dataclass
class Folder:
    name: str  # from `data/`
    options: Options
    entries: list["Test | Folder"] = field(default_factory=list)

    @property
    def tests(self) -> list[Test]:
        return [
            test for each in self.entries for test in (each.tests if isinstance(each, Folder) else [each])
        ]

    @property
    def subfolders(self) -> list["Folder"]:
        return [each for each in self.entries if isinstance(each, Folder)]


class Tests(NamedTuple):
    cases: tuple[Case, ...]
    example_count: int
    groups: tuple[Group, ...]
    validator_count: int | None  # how many of the input validators the groups' arguments are right for


def read_tests(package: Package, settings: Settings, first_validator: str) -> Tests:
    reader = _Reader(package, settings, first_validator)
    inherited = reader.options_in("data", {})
    sample, secret = (reader.folder(name, inherited) for name in ("sample", "secret"))
    if not (tests := sample.tests + secret.tests):
        raise ValueError("it has no tests in data/. If generators make them, run those first")
    scored = _scored_groups(package, settings, sample, secret) if "scoring" in settings.traits else []
    if not scored and "score" in settings.traits:
        raise ValueError(NO_BEST_SCORE)
    is_uniform = all(len({test.validator_arguments for test in own}) == 1 for _, own in scored)
    return Tests(
        tuple(package.case(f"{test.path}.in", f"{test.path}.ans") for test in tests),
        len(sample.tests),
        tuple(_with_arguments(*each) for each in scored) or _pass_or_fail(sample, secret),
        0 if not is_uniform else 1 if reader.names_validators else None,
    )


class _Reader:
    def __init__(self, package: Package, settings: Settings, first_validator: str) -> None:
        self._package, self._settings, self._first_validator = package, settings, first_validator
        self.names_validators = False  # a group has arguments for only one validator, so the first is kept

    def folder(self, name: str, inherited: dict[str, Any], paths: list[str] | None = None) -> Folder:
        place = f"data/{name}"
        fields = self.options_in(place, inherited)
        folder = Folder(name, Options.model_validate(fields))
        if paths is None:
            paths = [path.removesuffix(".in") for path in self._package.under(place) if path.endswith(".in")]
        by_parts = sorted(paths, key=lambda path: path.split("/"))
        for entry, own in groupby(by_parts, lambda path: path[len(place) + 1 :].partition("/")[:2]):
            if entry[1]:
                folder.entries.append(self.folder(f"{name}/{entry[0]}", fields, list(own)))
            else:
                folder.entries.append(self._test(f"{place}/{entry[0]}", fields))
        return folder

    def options_in(self, place: str, inherited: dict[str, Any]) -> dict[str, Any]:
        own = self._package.settings(f"{place}/testdata.yaml") | self._package.settings(
            f"{place}/test_group.yaml"
        )
        return {key: inherited[key] for key in INHERITED & inherited.keys()} | own

    def _test(self, path: str, inherited: dict[str, Any]) -> Test:
        options = Options.model_validate(inherited | self._package.settings(f"{path}.yaml"))
        if options.args:
            raise ValueError("its cases give a submission arguments")
        for_checker = options.output_validator_args or options.output_validator_flags
        for_validator = options.input_validator_args or options.input_validator_flags
        if isinstance(for_checker, dict):
            for_checker = for_checker.get("flags", [])
        if isinstance(for_validator, dict):
            self.names_validators = True
            is_named = for_validator.get("name") == [self._first_validator]
            for_validator = for_validator.get("flags" if is_named else self._first_validator, [])
        return Test(
            path,
            tuple(map(self._settings.filled, self._settings.validator_flags + for_checker)),
            tuple(map(self._settings.filled, for_validator)),
        )


def _pass_or_fail(sample: Folder, secret: Folder) -> tuple[Group, ...]:
    groups = []
    for folder in (sample, secret):
        runs = [list(run) for _, run in groupby(folder.tests, lambda test: test[1:])]
        for number, run in enumerate(runs, 1):
            name = f"{folder.name} ({number})" if len(runs) > 1 else folder.name
            groups.append(_with_arguments(Group(name, len(run)), run))
    return in_a_chain(groups)


def _with_arguments(group: Group, tests: list[Test]) -> Group:
    if len({test.checker_arguments for test in tests}) > 1:
        raise ValueError(f"the cases of its group {group.name} give the output validator different arguments")
    first = tests[0]
    return replace(
        group, checker_arguments=first.checker_arguments, validator_arguments=first.validator_arguments
    )


Scored = tuple[Group, list[Test]]


def _scored_groups(package: Package, settings: Settings, sample: Folder, secret: Folder) -> list[Scored]:
    """Empty if only the package's own grader could work out a score."""
    if "min" in (settings.grading.get("objective"), settings.scoring.get("objective")):
        raise ValueError(NO_BEST_SCORE)
    if settings.is_legacy or any(path.endswith("/testdata.yaml") for path in package.under("data")):
        groups = [] if package.under("graders") else list(_legacy_groups(secret, "score" in settings.traits))
    else:
        groups = list(_current_groups(secret))
    samples = [(Group("sample", len(sample.tests)), sample.tests)]
    return [each for each in samples + groups if each[1]] if groups else []


def _legacy_groups(folder: Folder, validator_scores: bool) -> Iterator[Scored]:
    flags = folder.options.grader_flags
    goes_on = bool({"accept_if_any_accepted", "always_accept"} & set(flags))
    is_sum = _mode(folder) == "sum"
    if is_sum and goes_on and folder.subfolders == folder.entries:
        for each in folder.subfolders:
            yield from _legacy_groups(each, validator_scores)
        return
    points = _stated_best(folder) if validator_scores else _best(folder)
    shares = _mode(folder) in ("sum", "avg") and (goes_on or validator_scores) and not folder.subfolders
    yield Group(folder.name, len(folder.tests), points, shares_points=shares), folder.tests


def _mode(folder: Folder) -> str:
    return [each for each in ("sum", *folder.options.grader_flags) if each in ("sum", "avg", "min", "max")][
        -1
    ]


def _best(folder: Folder) -> float:
    scores = [
        _best(each) if isinstance(each, Folder) else folder.options.accept_score for each in folder.entries
    ]
    total = math.fsum(scores)
    by_mode = {"sum": total, "avg": total / max(len(scores), 1), "min": min(scores, default=0)}
    return by_mode.get(_mode(folder), max(scores, default=0))


def _stated_best(folder: Folder) -> float:
    best = float(folder.options.range[-1]) if folder.options.range else math.inf
    if not math.isfinite(best):
        raise ValueError(NO_BEST_SCORE)
    return best


def _current_groups(secret: Folder) -> Iterator[Scored]:
    has_groups = any(each.options.max_score for each in secret.subfolders)
    if not has_groups or secret.options.score_aggregation in ("pass-fail", "min"):
        yield _current_group(secret, "100", "sum", [])
        return
    for folder in secret.subfolders:
        yield _current_group(folder, "unbounded", "pass-fail", secret.options.require_pass)


def _current_group(folder: Folder, max_score: str, aggregation: str, needs: list[str]) -> Scored:
    options = folder.options
    if (points := options.max_score or max_score) == "unbounded":
        raise ValueError(NO_BEST_SCORE)
    shares = (options.score_aggregation or aggregation) == "sum"
    needed = tuple(dict.fromkeys(needs + options.require_pass))
    return Group(folder.name, len(folder.tests), float(points), needed, shares), folder.tests
