from judge_executors.problem import Limits
from tests.problem_importers.contests.packages import groups_of, polygon, read


def test_a_package(tmp_path):
    problem = read("polygon", tmp_path)
    assert (problem.task_id, problem.title, problem.limits) == ("divisor", "Divisor", Limits(1.5, 256 * 1024))
    assert problem.statement.startswith(
        "Print any divisor of $n$.\n\n![](1-n.png)\n\n## Input\n\nOne integer."
    )
    assert (problem.checker.program.convention, list(problem.checker.program.files)) == (
        "testlib",
        ["verdicts.h"],
    )
    assert (len(problem.references), len(problem.known_wrong), problem.example_count) == (1, 1, 1)


def test_a_group_comes_after_those_that_it_needs(tmp_path):
    tests = '<test group="b" points="70"/><test group="a" points="10"/><test group="a" points="20"/>'
    groups = """<group name="a" points-policy="each-test"/>
    <group name="b" points-policy="complete-group">
    <dependencies><dependency group="a"/></dependencies></group>"""
    files = {"problem.xml": polygon("x", tests, "", groups), "tests/03": "4\n", "tests/03.a": "2\n"}
    problem = read("polygon", tmp_path, files)
    assert [case.input for case in problem.cases] == ["15\n", "4\n", "6\n"]
    assert groups_of(problem) == [
        ("a (1)", 1, 10, (), True),
        ("a (2)", 1, 20, (), True),
        ("b", 1, 70, ("a (1)", "a (2)"), False),
    ]


def test_a_package_without_its_generated_tests_says_so(tmp_path):
    assert "Only a full package" in read("polygon", tmp_path, {"tests/02": None}).reason
    assert "problem.xml: " in read("polygon", tmp_path, {"problem.xml": "<problem"}).reason
