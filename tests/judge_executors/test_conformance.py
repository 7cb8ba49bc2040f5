"""One suite for every language. A solution's file is named for the row that it answers."""

from pathlib import Path

import pytest

from judge_executors.drivers import driver_of, why_not_offered
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Case, Checker, JuryProgram, Problem
from tests.judge_executors import conformance_problems as problems
from tests.toolchains import skip_without

CRASH = {"IR", "RTE"}
STDIO_ROWS = {
    "stdio_ac": {"AC"},
    "stdio_wa": {"WA"},
    "stdio_ce": {"CE"},
    "stdio_rte": CRASH,
    "stdio_tle": {"TLE"},
    "stdio_mle": {"MLE"},
}
FUNCTION_ROWS = {
    "total_ac": (problems.TOTAL, {"AC"}),  # also prints, with no line end
    "total_wa": (problems.TOTAL, {"WA"}),  # prints the right answer, and returns another
    "total_ce": (problems.TOTAL, {"CE"}),
    "total_rte": (problems.TOTAL, CRASH),
    "total_tle": (problems.TOTAL, {"TLE"}),
    "total_exit": (problems.TOTAL, CRASH),  # exits with status 0
    "depth": (problems.DEPTH, {"AC"}),  # uses the `TreeNode` that is supplied
    "reverse": (problems.REVERSE, {"AC"}),  # defines `ListNode` itself
    "fill": (problems.FILL, {"AC"}),
    "drop_zeros": (problems.DROP_ZEROS, {"AC"}),
    "tally": (problems.TALLY, {"AC"}),
}
QUICK_LANGUAGES = {"python", "c"}


def params(languages):
    return [
        pytest.param(name, marks=() if name in QUICK_LANGUAGES else pytest.mark.slow) for name in languages
    ]


ALL = params(LANGUAGES)
WITH_DRIVER = params(name for name in LANGUAGES if not why_not_offered(problems.TOTAL, name))


def solution(language, row):
    skip_without(language)
    return (Path(__file__).parent / "conformance" / language / f"{row}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("row", STDIO_ROWS)
@pytest.mark.parametrize("language", ALL)
def test_stdio_verdict(judge, language, row):
    result = judge(problems.STDIO, solution(language, row), language)
    assert result.verdict.value in STDIO_ROWS[row], result


@pytest.mark.parametrize("row", FUNCTION_ROWS)
@pytest.mark.parametrize("language", WITH_DRIVER)
def test_function_verdict(judge, language, row):
    problem, verdicts = FUNCTION_ROWS[row]
    result = judge(problem, solution(language, row), language)
    assert result.verdict.value in verdicts, result


@pytest.mark.parametrize("language", WITH_DRIVER)
def test_every_type_makes_the_round_trip(judge, language):
    result = judge(problems.echo_problem(driver_of(language)), solution(language, "echo"), language)
    assert result.verdict == "AC", [result.message, *(case for case in result.cases if case.verdict != "AC")]


@pytest.mark.parametrize("row", ["total_ac", "depth", "reverse", "fill", "drop_zeros", "tally", "echo"])
@pytest.mark.parametrize("language", WITH_DRIVER)
def test_starter_code_declares_what_the_accepted_solution_does(language, row):
    driver = driver_of(language)
    signature = (problems.echo_problem(driver) if row == "echo" else FUNCTION_ROWS[row][0]).signature
    accepted = "".join(solution(language, row).split())
    lines = [line.strip() for line in driver.starter_code(signature).splitlines()]
    declarations = [line for line in lines if "(" in line and not line.startswith(("#", "/", "*"))]
    assert len(declarations) >= max(1, len(signature.methods))
    assert [line for line in declarations if "".join(line.split()) not in accepted] == []


@pytest.mark.parametrize("language", ALL)
def test_a_checker_gets_its_arguments_and_its_exit_status_counts(judge, language):
    checker = Checker("own", program=JuryProgram(language, solution(language, "checker"), "kattis"))
    result = judge(Problem("echo", "", (Case("1\n"), Case("2\n")), checker=checker), "print(1)")
    assert [case.verdict for case in result.cases] == ["AC", "WA"], result


@pytest.mark.parametrize(
    "language", params(name for name in LANGUAGES if name not in ("scala", "typescript"))
)
def test_what_an_interactive_solution_prints_arrives_as_it_would_elsewhere(judge, language):
    """The two that are left out share a runtime with others."""
    interactor = JuryProgram("python", "print(int(input()) + 6)\nexit(input() != '7')", "dmoj")
    result = judge(
        Problem("ask", "", (Case(""),), interactor=interactor), solution(language, "interactive"), language
    )
    assert result.verdict == "AC", result
