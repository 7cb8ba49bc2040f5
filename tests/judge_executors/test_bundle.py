import dataclasses
import datetime
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge_executors import bundle
from judge_executors.bundle import content_hash, from_json, read_bundle, to_json, write_bundle
from judge_executors.problem import (
    Case,
    Checker,
    Grade,
    Group,
    JuryProgram,
    KnownWrong,
    Limits,
    Problem,
    Provenance,
    Reference,
    Script,
    Task,
    Workload,
)
from judge_executors.signature import Function, Parameter, Signature
from tests.judge_executors.problems import stdio

PLAIN = stdio(("1", "2"))
TEXT = st.text() | st.sampled_from(
    ["no", "1:30", "~", "2020-01-01", "\ufeffa\r\n", "\x85 \u2028", "1" * 200, "!a"]
)


@pytest.fixture
def folder(tmp_path):
    write_bundle(PLAIN, tmp_path)
    return tmp_path


def full_problem(text):
    function = Function("f", (Parameter("xs", "array<int>"),), "int")
    return Problem(
        **dict.fromkeys(("task_id", "statement", "title", "url", "difficulty", "starter_code"), text),
        **dict.fromkeys(("validator", "held_out"), text),
        cases=(Case(text, text, (text, "")), Case("")),
        is_curated=True,
        kind="function",
        checker=Checker("own", source=f"#{text}"),
        limits=Limits(0.5, 1000),
        points=1e-7,
        tags=(text,),
        date=datetime.date(2024, 2, 29),
        references=(Reference("c", text),),
        signature=Signature(function, (function,), 0),
        script=Script(text, text),
        task=Task({"a.py": text}, {"b.py": text}, {"c.py": text}, {text: Grade("race", 2)}),
        known_wrong=(KnownWrong(text, text, text),),
        example_count=1,
        stated_examples=(Case(text, text),),
        human_acceptance=0.25,
        harness="apps",
        workloads=(Workload(10, (Case(text, text), Case(""))), Workload(20, (Case(text),))),
        base_case_count=1,
        figures={"a.png": "AAAA"},
    )


def contest_problems(text):
    program, plain = (
        JuryProgram("c", text, "testlib", {"a/b.h": text}, ("x",)),
        Problem("a", text, (Case(text),)),
    )
    group = Group(f"a{text}", 1, 2.5, (), True, ("y",), ("z",))
    return (
        dataclasses.replace(plain, interactor=program, input_validators=(program,), groups=(group,)),
        dataclasses.replace(plain, checker=Checker("own", program=program), input_file="a", output_file="b"),
    )


def test_the_round_trip_below_covers_every_field():
    problems = full_problem("x"), *contest_problems("x")
    assert [
        each.name
        for each in dataclasses.fields(Problem)
        if all(getattr(problem, each.name) == each.default for problem in problems)
    ] == []


@settings(max_examples=20)
@given(TEXT)
def test_every_field_makes_the_round_trip(tmp_path_factory, text):
    for problem in (full_problem(text), *contest_problems(text)):
        write_bundle(problem, folder := tmp_path_factory.mktemp("bundle"))
        assert read_bundle(folder) == from_json(to_json(problem)) == problem


def test_writing_again_leaves_only_the_new_problem(folder):
    problem = stdio(
        ("1", "3"), checker=Checker("tokens", {"tolerance": 1e-6, "ignore_case": True, "any_order": 1})
    )
    write_bundle(problem, folder)
    assert content_hash(read_bundle(folder)) == content_hash(problem)
    assert len(list(folder.glob("*.zip"))) == 1


def test_description_saved_on_windows_reads_the_same(folder):
    path = folder / "problem.yml"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert read_bundle(folder) == PLAIN


def test_no_file_that_dmoj_runs_holds_the_problems_code(tmp_path):
    write_bundle(dataclasses.replace(full_problem("hostile()"), cases=PLAIN.cases), tmp_path)
    assert [path.name for path in tmp_path.iterdir() if b"hostile()" in path.read_bytes()] == ["problem.yml"]


def test_option_that_dmoj_would_evaluate_is_refused(tmp_path):
    with pytest.raises(ValueError, match="no option"):
        write_bundle(stdio(("1", "2"), checker=Checker("tokens", {"tolerance+": 1})), tmp_path / "new")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("format: 2", "needs a newer CodeArena"),
        ("titel: x", "unknown field 'titel'"),
        ("title: [", r"line \d+"),
        ("title: \0", "unacceptable character"),
        ("title: " + "[" * 100_000, "nest"),
        ("title: &a [1]\ntags: *a", "aliases"),
        ("title: !!python/name:os.getcwd ''", "tags are not allowed"),
        ("points: " + "1:" * 1000 + "1", "too long"),
        ("points: .nan", "points"),
        ("example_count: -1", "example_count"),
        ("date: 2023-02-30", "day .*range"),
        ("kind: quiz", "kind: Input should be"),
        ("kind: function", "needs a signature"),
        ("signature: {function: {name: 'a b'}}", "not a name"),
        ("checker: {name: os}", "unknown checker"),
        ("checker: {name: own}", "needs a source"),
        ("limits: {cpu_seconds: .inf}", "time limit"),
        ("limits: {memory_kb: 0}", "memory limit"),
        ("cases: 0", "cases"),
        ("cases: 1000000000", "cases"),
        ("cases: 2", r"2\.in is missing"),
        ("references: [7]", "references"),
        ("archive: ../other.zip", "archive"),
        ("archive: other.zip", r"other\.zip: there is no such file"),
        ("archive: init.yml", "not a zip file"),
        ("#" * (9 << 20), "over the limit of 8 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_description_is_refused_with_its_cause(folder, line, cause):
    with open(folder / "problem.yml", "a") as file:
        print(line, file=file)
    with pytest.raises(ValueError, match=cause) as refusal:
        read_bundle(folder)
    assert str(folder) in str(refusal.value)


def test_archive_that_unpacks_past_the_limit_is_refused(folder, monkeypatch):
    monkeypatch.setattr(bundle, "MAX_DATA_BYTES", 1 << 20)
    with zipfile.ZipFile(next(folder.glob("*.zip")), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("2.in", b"0" * (2 << 20))
    with pytest.raises(ValueError, match="over the limit of 1 MB"):
        read_bundle(folder)


@given(
    st.sampled_from(["problem.yml", "*.zip"]), st.integers(0, 999), st.binary(max_size=3), st.integers(0, 3)
)
def test_damage_gives_a_problem_or_a_value_error(tmp_path_factory, name, at, inserted, removed):
    folder = tmp_path_factory.mktemp("bundle")
    write_bundle(PLAIN, folder)
    path = next(folder.glob(name))
    content = path.read_bytes()
    at %= len(content)
    path.write_bytes(content[:at] + inserted + content[at + removed :])
    try:
        assert read_bundle(folder).cases == PLAIN.cases
    except ValueError as error:
        assert str(folder) in str(error)


def test_provenance_travels_in_the_bundle_and_changes_no_verdict(tmp_path):
    provenance = Provenance("gpt-4o", "1", "small", 7, ("reference 1",), is_consensus=True)
    plain = Problem("sum", "Add.", (Case("1 2", "3"), Case("2 2", "4")))
    traced = Problem("sum", "Add.", (Case("1 2", "3"), Case("2 2", "4", provenance=provenance)))
    write_bundle(traced, tmp_path)
    assert read_bundle(tmp_path) == traced
    assert bundle.tests_hash(traced) == bundle.tests_hash(plain)
    assert bundle.content_hash(traced) != bundle.content_hash(plain)
