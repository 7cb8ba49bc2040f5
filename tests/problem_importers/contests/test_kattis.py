import io

import pytest
from PIL import Image

from judge_executors.problem import Checker, Limits, TimeRule
from tests.problem_importers.contests.packages import SUM, groups_of, read

CURRENT = "problem_format_version: 2025-09\nname: Sum\n"
SUBTASKS = {"data/secret/small.in": None, "data/secret/tiny/1.in": "0 0\n", "data/secret/tiny/1.ans": "0\n"}
SUBTASKS |= {"data/secret/tiny/2.in": "0 1\n", "data/secret/tiny/2.ans": "1\n"}


def test_a_legacy_package(tmp_path):
    problem = read("kattis", tmp_path)
    assert (problem.task_id, problem.title, problem.limits) == ("sum", "Sum", Limits(1, 256 * 1024))
    assert problem.statement == (
        "![](1-plus.png)\n\nA sign\n\nAdd $a$ and $b$.\n\n"
        "## Example 1\n\nInput:\n\n```\n1 2\n```\n\nOutput:\n\n```\n3\n```\n"
    )
    assert [case.output for case in problem.cases] == ["3\n", "120\n", "4\n"] and problem.example_count == 1
    assert groups_of(problem) == [("sample", 1, 0, (), False), ("secret", 2, 0, ("sample",), False)]
    assert [each.name for each in problem.references] == ["accepted/sum.py"]
    assert [each.fails for each in problem.known_wrong] == ["RTE IR MLE OLE", "WA"]
    assert problem.checker == Checker("contest", {"ignore_case": True}) and len(problem.input_validators) == 1


@pytest.mark.parametrize(
    ("settings", "rule"),
    [
        ("", TimeRule(5)),
        ("limits: {time_multiplier: 3.5}", TimeRule(3.5)),
        (CURRENT, TimeRule(2)),
        (
            CURRENT + "limits: {time_resolution: 0.25, time_multipliers: {ac_to_time_limit: 3}}",
            TimeRule(3, 0.25),
        ),
    ],
)
def test_each_version_has_its_rule_for_the_time_limit(tmp_path, settings, rule):
    assert read("kattis", tmp_path, {"problem.yaml": settings, ".timelimit": None}).rule == rule


def test_one_whose_secret_tests_are_yet_to_be_generated_is_held_out(tmp_path):
    files = {"data/secret/big/1.in": None, "data/secret/small.in": None}
    assert "only its samples" in read("kattis", tmp_path, files).held_out


def test_a_time_limit_is_rounded_up():
    assert [TimeRule(5).limit_for(each) for each in (0, 0.2, 0.21)] == [1, 1, 2]
    assert TimeRule(2, 0.1).limit_for(0.11) == 0.3


def test_the_flags_of_the_default_validator(tmp_path):
    settings = {"problem.yaml": "validator_flags: case_sensitive float_absolute_tolerance 1e-8"}
    assert read("kattis", tmp_path, settings).checker.options == {"ignore_case": False, "absolute": 1e-8}


def test_a_validator_of_several_files_with_arguments_and_constants(tmp_path):
    files = {
        "problem.yaml": CURRENT + "constants: {most: {value: 1000, tex: '10^3'}}",
        "output_validator/helper.cc": "int most = {{most}};",
        "output_validator/run_it.cc": "int main() {}",
        "output_validator/lib/a.h": "",
        "output_validator/a.out": b"\xff",
        "data/secret/small.yaml": "output_validator_args: [strict, 1]",
        "problem_statement/problem.en.tex": "At most $\\constant{most.tex}$.",
    }
    problem = read("kattis", tmp_path, files)
    program = problem.checker.program
    assert (program.source, program.files) == (
        "int main() {}",
        {"helper.cc": "int most = 1000;", "lib/a.h": ""},
    )
    assert [each.checker_arguments for each in problem.groups] == [(), (), ("strict", "1")]
    assert problem.statement.startswith("At most $10^3$.")


def test_an_interactors_input_is_never_shown(tmp_path):
    files = {
        "problem.yaml": "validation: custom interactive",
        "output_validators/talk.py": "exit(42)",
        "data/sample/2.interaction": ">1\n<higher\n",
    }
    problem = read("kattis", tmp_path, files)
    assert problem.interactor and not problem.examples
    assert ">1\n<higher" in problem.statement and "1 2" not in problem.statement


def test_legacy_scores(tmp_path):
    files = SUBTASKS | {
        "problem.yaml": "type: scoring",
        "data/secret/testdata.yaml": "grader_flags: always_accept\naccept_score: 20",
        "data/secret/big/testdata.yaml": "grader_flags: min\naccept_score: 60",
    }
    assert groups_of(read("kattis", tmp_path, files)) == [
        ("sample", 1, 0, (), False),
        ("secret/big", 1, 60, (), False),
        ("secret/tiny", 2, 40, (), True),
    ]


def test_current_scores(tmp_path):
    files = SUBTASKS | {
        "problem.yaml": CURRENT + "type: [scoring]",
        "data/secret/test_group.yaml": "require_pass: sample",
        "data/secret/big/test_group.yaml": "max_score: 70",
        "data/secret/tiny/test_group.yaml": "max_score: 30\nscore_aggregation: sum\n"
        "require_pass: [secret/big]",
    }
    assert groups_of(read("kattis", tmp_path, files))[1:] == [
        ("secret/big", 1, 70, ("sample",), False),
        ("secret/tiny", 2, 30, ("sample", "secret/big"), True),
    ]


def test_a_package_may_say_more_of_a_program_than_its_folder_does(tmp_path):
    files = {
        "submissions/submissions.yaml": (
            "wrong_answer: {permitted: [AC, WA, TLE]}\n"
            "'{slow,other}/s*': {permitted: [AC, TLE], required: [TLE]}\n"
        ),
        "submissions/slow/s.py": SUM,
        "submissions/slow/unknown.py": SUM,
        "submissions/accepted/either.py": "# @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\n" + SUM,
        "submissions/run_time_error/crash.py": "# @EXPECTED_RESULTS@: WRONG-ANSWER\n",
    }
    problem = read("kattis", tmp_path, files)
    assert [each.name for each in problem.references] == ["accepted/sum.py"]
    assert {each.name: each.fails for each in problem.known_wrong} == {
        "run_time_error/crash.py": "WA",
        "slow/s.py": "TLE",
        "wrong_answer/three.py": "WA TLE",
    }


def test_a_pdf_figure_becomes_an_image_and_a_missing_one_is_said_to_be(tmp_path):
    Image.new("RGB", (40, 20), "red").save(pdf := io.BytesIO(), "pdf")
    files = {
        "problem_statement/problem.en.tex": "\\includegraphics{red}"
        "\\includegraphics{../../../x}\\includegraphics{bad}",
        "problem_statement/red.pdf": pdf.getvalue(),
        "problem_statement/bad.pdf": "no PDF",
    }
    problem = read("kattis", tmp_path, files)
    assert problem.statement.startswith(
        "![](1-red.png)\n\n(A figure is left out.)\n\n(A figure is left out.)"
    )
    assert problem.figures["1-red.png"].startswith("iVBORw0KGgo")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"problem.yaml": CURRENT + "type: multi-pass"}, "several times"),
        ({"problem.yaml": "type: scoring\ngrading: {objective: min}"}, "no known best"),
        ({"problem.yaml": "validation: custom"}, "output validator is missing"),
        ({"problem.yaml": "validation: custom", "output_validators/v.py": "print 1"}, "not in a language"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "lacks a number"),
        ({"problem.yaml": "limits: {memory: much}"}, "limits.memory"),
        ({"include/cpp/main.cc": ""}, "its own code"),
        ({"data/secret/small.files/x": ""}, "files"),
    ],
)
def test_what_cannot_be_judged_as_its_jury_would_is_skipped(tmp_path, files, cause):
    assert cause in read("kattis", tmp_path, files).reason
