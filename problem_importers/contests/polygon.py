"""The packages of Polygon, on which Codeforces's problems are made."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from pydantic import BaseModel, Field

from judge_executors.problem import Case, Checker, Group, JuryProgram, Limits, Problem
from problem_importers.contests.figures import Figures
from problem_importers.contests.grouping import in_a_chain, sharing
from problem_importers.contests.latex import markdown_of
from problem_importers.contests.packages import Package, findings_in_packages
from problem_importers.contests.programs import (
    ANY_FAILURE,
    CRASHES,
    TOO_SLOW,
    WRONG,
    jury_program,
    solution,
    sorted_out,
)
from problem_importers.contests.statements import NO_TEXT, Statement, examples_text, joined
from problem_importers.findings import Finding
from problem_importers.rows import MAX_TASK_ID_LENGTH

# Other tags are for programs that may either pass or fail.
FAILS = {
    "main": "",
    "accepted": "",
    "wrong-answer": WRONG,
    "presentation-error": WRONG,
    "time-limit-exceeded": TOO_SLOW,
    "memory-limit-exceeded": CRASHES,
    "time-limit-exceeded-or-memory-limit-exceeded": f"{TOO_SLOW} {CRASHES}",
    "rejected": ANY_FAILURE,
}
STATEMENT = re.compile(r"statements/(\w+)/problem-properties\.json")
NUMBER_IN_PATTERN = re.compile(r"%(0\d)?d")


class Sample(BaseModel):
    input: str = ""
    output: str = ""


class Properties(BaseModel):
    name: str = ""
    legend: str | None = None
    input: str | None = None
    output: str | None = None
    interaction: str | None = None
    scoring: str | None = None
    notes: str | None = None
    samples: list[Sample] = Field([], alias="sampleTests")


def read(path: Path) -> Iterator[Finding]:
    return findings_in_packages(path, "problem.xml", "Polygon package", _problem)


def _problem(package: Package) -> Problem:
    try:
        root = fromstring(package.content("problem.xml"))
    except (ParseError, LookupError) as error:
        raise ValueError(f"problem.xml: {error}") from None
    judging, testset = root.find("judging"), root.find("judging/testset[@name='tests']")
    if judging is None or testset is None:
        raise ValueError('problem.xml has no testset named "tests"')
    if judging.get("run-count", "1") != "1":
        raise ValueError("it runs a submission several times on each case")
    if root.find("files/resources/file/assets/asset[@name='solution']") is not None:
        raise ValueError("it adds its own code to each submission")
    tests, groups = _grouped(testset)
    checker = _program(package, root, root.find("assets/checker/source"), "checker")
    interactor = _program(package, root, root.find("assets/interactor/source"), "interactor")
    statement = _statement(package, root)
    references, known_wrong = sorted_out(
        solution(package, source.get("path", ""), source.get("path", ""), FAILS[each.get("tag", "")])
        for each in root.iterfind("assets/solutions/solution")
        for source in each.iterfind("source")
        if each.get("tag") in FAILS and not source.get("type", "").startswith(("python.2", "python.pypy2"))
    )
    is_sample = [test.get("sample") == "true" and not interactor for _, test in tests]
    return Problem(
        root.get("short-name", "").strip()[:MAX_TASK_ID_LENGTH] or package.name,
        statement.text,
        tuple(_case(package, testset, number) for number, _ in tests),
        checker=Checker("own", program=checker) if checker else Checker(),
        limits=Limits(_number(testset, "time-limit") / 1000, _number(testset, "memory-limit") // 1024),
        title=statement.title,
        tags=tuple(tag.get("value", "") for tag in root.iterfind("tags/tag")),
        references=references,
        known_wrong=known_wrong,
        held_out=statement.held_out,
        example_count=[*is_sample, False].index(False),
        interactor=interactor,
        input_validators=tuple(_validators(package, root)),
        groups=groups,
        input_file="" if interactor else judging.get("input-file", "").removeprefix("stdin"),
        output_file="" if interactor else judging.get("output-file", "").removeprefix("stdout"),
        figures=statement.figures,
    )


def _number(testset: Element, name: str) -> int:
    if not re.fullmatch(r"\d{1,15}", text := testset.findtext(name, "").strip()):
        raise ValueError(f"problem.xml has no whole number as its {name}")
    return int(text)


def _case(package: Package, testset: Element, number: int) -> Case:
    given, wanted = (
        NUMBER_IN_PATTERN.sub(lambda found: found[0] % number, testset.findtext(name, "").strip())
        for name in ("input-path-pattern", "answer-path-pattern")
    )
    if missing := [name for name in (given, wanted) if name not in package.files]:
        raise ValueError(
            f"{missing[0][:40]} is missing. Only a full package, for Linux or Windows, has all tests"
        )
    return package.case(given, wanted)


def _grouped(testset: Element) -> tuple[list[tuple[int, Element]], tuple[Group, ...]]:
    """The tests with their numbers, group by group. A group comes after those that it needs."""
    members: dict[str, list[tuple[int, Element]]] = {}
    for number, test in enumerate(testset.iterfind("tests/test"), 1):
        members.setdefault(test.get("group", ""), []).append((number, test))
    if not members:
        raise ValueError("it has no tests")
    stated = dict.fromkeys(members, Element("group"))
    stated |= {each.get("name", ""): each for each in testset.iterfind("groups/group")}
    needs = {name: [each.get("group", "") for each in stated[name].iter("dependency")] for name in members}
    order = _in_order(needs)
    parts: dict[str, list[Group]] = {}
    for name in order:
        points = [float(test.get("points", 0)) for _, test in members[name]]
        group = stated[name]
        if group.get("points-policy") == "complete-group" or not any(points):
            own = [Group(name or "tests", len(points), float(group.get("points", 0)) or sum(points))]
        else:
            own = sharing(name or "tests", points)
        needed = tuple(part.name for other in needs[name] for part in parts.get(other, ()))
        arguments = ("--testset", "tests", *(("--group", name) if name else ()))
        parts[name] = [replace(each, needs=needed, validator_arguments=arguments) for each in own]
    groups = [each for name in order for each in parts[name]]
    has_points = any(each.points for each in groups)
    return [test for name in order for test in members[name]], tuple(groups) if has_points else in_a_chain(
        groups
    )


def _in_order(needs: dict[str, list[str]]) -> list[str]:
    """As they are listed, where that will do."""
    places = {name: at for at, name in enumerate(needs)}
    if all(places.get(other, -1) < places[name] for name in needs for other in needs[name]):
        return list(needs)
    try:
        return [name for name in TopologicalSorter(needs).static_order() if name in needs]
    except CycleError:
        raise ValueError("its groups depend on each other") from None


def _program(package: Package, root: Element, source: Element | None, role: str) -> JuryProgram | None:
    if source is None:
        return None
    resources = [each.get("path", "") for each in root.iterfind("files/resources/file")]
    headers = [path for path in resources if path in package.files and not path.endswith((".c", ".cpp"))]
    return jury_program(package, [source.get("path", "")], "testlib", role, headers)


def _validators(package: Package, root: Element) -> Iterator[JuryProgram]:
    for source in (
        *root.iterfind("assets/validators/validator/source"),
        *root.iterfind("assets/validator/source"),
    ):
        with suppress(ValueError):  # it decides no verdict
            yield from filter(None, [_program(package, root, source, "validator")])


def _statement(package: Package, root: Element) -> Statement:
    languages = sorted(found[1] for path in package.files if (found := STATEMENT.fullmatch(path)))
    if not languages:
        title = next((each.get("value", "") for each in root.iterfind("names/name")), "")
        return Statement(title, joined(f"# {title or package.name}"), {}, NO_TEXT)
    folder = f"statements/{'english' if 'english' in languages else languages[0]}"
    try:
        properties = Properties.model_validate(json.loads(package.text(f"{folder}/problem-properties.json")))
    except json.JSONDecodeError as error:
        raise ValueError(f"{folder}/problem-properties.json is broken JSON: {error}") from None
    figures = Figures(package, folder)

    def section(heading: str, latex: str | None) -> str:
        text = markdown_of((latex or "").replace("\r\n", "\n"), figures.markdown)
        return f"## {heading}\n\n{text}" if heading and text else text

    examples = (
        {"Input": each.input.replace("\r\n", "\n"), "Output": each.output.replace("\r\n", "\n")}
        for each in properties.samples
    )
    text = joined(
        section("", properties.legend),
        section("Input", properties.input),
        section("Output", properties.output),
        section("Interaction", properties.interaction),
        section("Scoring", properties.scoring),
        examples_text(examples),
        section("Note", properties.notes),
    )
    return Statement(properties.name, text, figures.by_name)
