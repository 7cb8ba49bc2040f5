import pytest

from judge_executors import Case, Checker, JudgeFault, Problem, judge

SUM = Problem("sum", "Add two numbers.", (Case("1 2", "3"), Case("2 2", "4")))


def test_judging_a_source_is_an_import_and_a_call():
    assert judge(SUM, "print(sum(map(int, input().split())))").verdict == "AC"
    result = judge(SUM, "print(3)", "Python 3")
    assert (result.verdict, result.passed) == ("WA", 1)


def test_a_problem_with_no_tests_is_refused_and_a_fault_is_no_verdict():
    with pytest.raises(ValueError, match="cases"):
        judge(Problem("empty", "", ()), "pass")
    with pytest.raises(JudgeFault):
        judge(Problem("broken", "", SUM.cases, checker=Checker("own", source="raise KeyError")), "pass")
