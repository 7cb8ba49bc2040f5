from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from codearena_dmoj.submissions.failures import LABELS, Answer, failure_of
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Case, Problem, Script
from judge_executors.results import CaseResult, Result, Verdict
from tests.judge_executors.conformance_problems import STDIO, TOTAL
from tests.toolchains import skip_without

SAMPLES = yaml.safe_load(Path(__file__).with_name("failure_samples.yml").read_text())


def of_cases(*cases, problem=None, language="python", source=""):
    return failure_of(Result.of_cases(cases), Answer(language, source, problem))


def wrong(output=""):
    return CaseResult(Verdict.WA, output=output)


def crash(stderr="", feedback=""):
    return CaseResult(Verdict.IR, feedback=feedback, stderr=stderr)


@pytest.mark.parametrize(
    ("language", "name"),
    [
        pytest.param(language, name, marks=() if language == "python" else pytest.mark.slow)
        for language in LANGUAGES
        for name in SAMPLES[language]
    ],
)
def test_what_the_real_toolchains_say(judge, language, name):
    skip_without(language)
    problem = TOTAL if name == "wrong_signature" else STDIO
    if name == "recursion":  # a busy machine is slow to fill the stack
        problem = replace(problem, limits=replace(problem.limits, cpu_seconds=20))
    answer = Answer(language, SAMPLES[language][name], problem)
    result = judge(answer.problem, answer.source, language)
    failure = failure_of(result, answer)
    assert failure.name == name, (failure, result.message, result.cases[:1])
    assert failure.exception != "other", result.cases[:1]
    if language == "python":
        on_a_site = replace(result, cases=tuple(replace(case, stderr="") for case in result.cases))
        assert failure_of(on_a_site, answer).name == name


def test_a_cut_off_reply_is_truncated_unless_the_judge_failed():
    cut_off = Answer("python", "", is_truncated=True)
    names = [failure_of(Result(verdict), cut_off).name for verdict in (Verdict.NC, Verdict.CE, Verdict.IE)]
    assert names == ["truncated", "truncated", "judge_fault"]
    assert failure_of(Result(Verdict.NC), Answer("python", "")).name == "no_code"


@pytest.mark.parametrize(
    ("output", "expected", "is_format"),
    [
        ("[1, 2]", "1 2", True),
        ("Yes", "YES", True),
        ("3.0", "3", True),
        ("Enter n: The answer is 7", "7", True),
        ("1 0 1", "101", True),
        ("1 23", "12 3", False),
        ("2 1", "1 2", False),
        ("-3", "3", False),
        ("007", "7", False),
        ("", "()", False),
        ("NO", "YES", False),
    ],
)
def test_output_format(output, expected, is_format):
    failure = of_cases(wrong(output), problem=Problem("p", "", (Case("1", expected),)))
    assert failure.name == ("output_format" if is_format else "wrong_on_hidden_only")


def test_one_wrong_value_is_no_matter_of_format():
    problem = Problem("p", "", (Case("1", "YES"), Case("2", "NO")), example_count=1)
    assert of_cases(wrong("Yes"), wrong("Yes"), problem=problem).name == "wrong_on_examples"


@pytest.mark.parametrize(
    "problem",
    [
        Problem(
            "p", "## Example\nInput\n```\n1 2\n```\nOutput\n```\n3\n```", (Case("2", "3 4"), Case("1 2", "3"))
        ),
        Problem(
            "p",
            ">>> f([1, 2], 'a)')\n3",
            (Case("assert candidate([1]) == 1"), Case('assert candidate([1,2], "a)") == 3')),
            "script",
            script=Script("f"),
        ),
    ],
)
def test_an_example_is_found_in_the_statement(problem):
    passed = CaseResult(Verdict.AC)
    assert of_cases(wrong(), passed, problem=problem).name == "wrong_on_hidden_only"
    failure = of_cases(wrong(), wrong(), problem=problem)
    assert (failure.name, failure.case) == ("wrong_on_examples", 1)


def test_alike_mistakes_share_a_message():
    errors = [f"ValueError: invalid literal for int() with base 10: '{text}'" for text in ("1 2", "abc")]
    messages = {of_cases(crash(f"Traceback\n{error}", "ValueError")).message for error in errors}
    assert messages == {"ValueError: invalid literal for int() with base N: '…'"}


def test_a_program_cannot_choose_its_exceptions_type():
    assert of_cases(crash("Input_5_7Error: 5 7", "Input_5_7Error")).exception == "other"


def test_a_misspelt_variable_is_no_missing_import():
    assert of_cases(crash("NameError: name 'totl' is not defined")).exception == "NameError"
    source = "import math\nprint(math.floor(totl))"
    assert of_cases(crash(feedback="NameError"), source=source).exception == "NameError"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from([Verdict.CE, Verdict.WA, Verdict.IR, Verdict.RTE, Verdict.MLE]),
    st.sampled_from(list(LANGUAGES)),
    st.lists(st.text() | st.sampled_from(["error:", "-- Error", " panicked at ", "\n", "1.", "-.5"])).map(
        "".join
    ),
)
def test_any_text_gets_a_class_that_fits_its_columns(verdict, language, text):
    result = Result(verdict, (CaseResult(verdict, feedback=text, output=text, stderr=text),), text)
    failure = failure_of(result, Answer(language, text, Problem("p", text, (Case(text, "1"),))))
    assert failure.name in LABELS
    assert len(failure.message) <= 160 and len(failure.exception) <= 40


@pytest.mark.parametrize("verdict", [Verdict.TLE, Verdict.MLE])
def test_an_overflow_that_also_breaks_a_limit_is_recursion(verdict):
    result = Result(
        verdict, (CaseResult(verdict, stderr="RecursionError: maximum recursion depth exceeded"),)
    )
    assert failure_of(result, Answer("python", "", STDIO)).name == "recursion"
