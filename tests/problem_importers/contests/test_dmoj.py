import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge_executors import checkers
from judge_executors.problem import Case
from problem_importers.contests.dmoj_checkers import checker_of
from tests.problem_importers.contests.packages import DMOJ, SUM, groups_of, read, write_zip

OWN = """from dmoj.result import CheckerResult
from dmoj.utils.unicode import utf8text
def check(process_output, judge_output, judge_input, point_value, slack, **_):
    error = abs(int(utf8text(process_output)) - sum(map(int, judge_input.split())))
    return CheckerResult(True, point_value / 2) if error == slack else not error
"""
TEXTS = st.lists(st.sampled_from(["1", "1.0", "1.005", "200", "201", "a", "A", " ", "\n"]), max_size=5).map(
    " ".join
)


def test_cases_and_batches_inherit_their_settings(tmp_path):
    problem = read("dmoj", tmp_path)
    assert [case.output for case in problem.cases] == ["3\n", "4\n", "3\n"]
    assert groups_of(problem) == [
        ("cases from 1", 1, 10, (), True),
        ("batch 1", 1, 30, (), False),
        ("batch 2", 1, 60, ("batch 1",), False),
    ]
    assert problem.statement == "Add.\n\n![A sign](1-plus.png)\n" and problem.limits.cpu_seconds == 1


def test_cases_that_are_not_listed_are_found_in_the_archive(tmp_path):
    names = [f"sum.{place}.{kind}" for place in ("10", "2", "1-1", "1-2") for kind in ("in", "out")]
    data = write_zip(tmp_path / "data.zip", {name: name for name in names}).read_bytes()
    files = {"init.yml": "archive: data.zip\ntest_cases: {case_points: [8, 1, 1]}", "data.zip": data}
    problem = read("dmoj", tmp_path, files)
    assert [case.input for case in problem.cases] == ["sum.1-1.in", "sum.1-2.in", "sum.2.in", "sum.10.in"]
    assert [(each.case_count, each.points) for each in problem.groups] == [(2, 8), (2, 2)]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(["standard", "floats", "floatsabs", "floatsrel"]), TEXTS, TEXTS)
def test_comparisons_agree_with_the_judges_own(name, output, expected):
    output, expected = ("\n".join(map(str.strip, each.split("\n"))) for each in (output, expected))
    ours = checker_of(None, {"name": name, "args": {"precision": 2}})
    is_right = pytest.importorskip(f"dmoj.checkers.{name}").check(
        output.encode(), expected.encode(), precision=2
    )
    assert checkers.is_right(ours, Case("", expected), output.encode()) == is_right


def test_a_python_checker_runs_in_the_sandbox_and_gives_partial_points(tmp_path, judge):
    files = {"init.yml": DMOJ["init.yml"] + "checker: {name: own.py, args: {slack: 1}}", "own.py": OWN}
    problem = read("dmoj", tmp_path, files)
    results = [judge(problem, source) for source in (SUM, "print(4)", "print('x')")]
    assert [(each.verdict, each.partial_score) for each in results] == [("AC", 1), ("WA", 0.65), ("IE", None)]


@pytest.mark.parametrize(
    "line", ["custom_judge: a.py", "generator: a.cpp", "checker+: __import__('os')", "checker: unheard"]
)
def test_what_would_run_unconfined_is_skipped(tmp_path, line):
    assert read("dmoj", tmp_path, {"init.yml": DMOJ["init.yml"] + line}).reason
