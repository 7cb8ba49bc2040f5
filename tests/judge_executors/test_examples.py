"""What a failed case tells, and the run of its own that a failed submission's examples get."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_executors.case_texts import example_places, texts_of
from judge_executors.examples import public_part
from judge_executors.problem import Case, Limits
from judge_executors.results import CaseResult, Verdict
from judge_executors.site_notes import Note
from tests.judge_executors.problems import function, script, stdio, verdicts

CRASHES = "def half(x):\n    return 1 // x\n\n\ndef f(x):\n    return half(x)\n"
TRACEBACK = """Traceback (most recent call last):
  File "solution.py", line 6, in f
    return half(x)
  File "solution.py", line 2, in half
    return 1 // x
ZeroDivisionError: """


@pytest.mark.parametrize("problem", [function(("[0]", "0")), script("assert f(0) == 0")])
def test_an_exception_has_its_traceback(judge, problem):
    case = judge(problem, CRASHES).cases[0]
    assert judge(problem, "def f(x): return 1 // x  # \ud800").verdict != "IE"
    assert case.stderr.startswith(TRACEBACK) and case.feedback == "ZeroDivisionError"


def test_a_wrong_answer_to_a_script_has_its_value_but_not_the_expected_one(judge):
    problem = script("assert f('a') == 'secret'", "for x in (2, 3):\n    assert f(x) == x * x")
    result = judge(problem, "def f(x): return x * 2")
    assert [case.output for case in result.cases] == ["'aa'", "6"]
    assert "arguments (3)" in result.cases[1].stderr and "secret" not in repr(result)
    assert texts_of(problem, problem.cases[0]) == ("f('a')", "'secret'")
    assert texts_of(problem, problem.cases[1], result.cases[1].stderr) == (problem.cases[1].input, "x * x")


def test_showing_a_returned_object_runs_none_of_its_code(judge):
    source = "import os\nclass A:\n def __repr__(self): os._exit(1)\ndef f(): return [A()]"
    result = judge(script("assert f() == 1", "assert len(f()) == 1"), source)
    assert (verdicts(result), result.cases[0].output) == ("WA AC", "[<an object of the solution>]")


def test_the_examples_run_where_no_hidden_input_is(judge):
    problem = function(("[1]", "1"), ('["secret"]', "2"), example_count=1)
    result = judge(
        problem, "import sys\ndef f(x): return sys._getframe(2).f_locals['cases']", tries_examples=True
    )
    assert result.cases[0].output == '[["secret"]]'
    assert [(each.verdict, each.output) for each in result.examples] == [("WA", "[]")]


@pytest.mark.parametrize(
    ("problem", "example", "right", "wrong"),
    [
        (stdio(("1", "1")), Case("2", "7"), "print(input())", "print(7)"),
        (function(("[1]", "1")), Case("[2]", "7"), "def f(x): return x", "def f(x): return 7"),
        (script("assert f(1) == 1"), Case("assert f(2) == 7"), "def f(x): return x", "def f(x): return 7"),
    ],
)
def test_a_stated_example_decides_no_verdict(judge, problem, example, right, wrong):
    problem = replace(problem, stated_examples=(example,))
    passing, failing = (judge(problem, source, tries_examples=True) for source in (right, wrong))
    assert (verdicts(passing), passing.examples) == ("AC", ())
    assert (verdicts(failing), [each.verdict for each in failing.examples]) == ("WA", ["AC"])


def test_no_second_run_is_spent_where_it_would_tell_nothing(judge):
    problem = function(("[1]", "1"), ("[2]", "2"), example_count=1, limits=Limits(0.1))
    for source in ("def f(x): return 1", "def f(x):\n while True: pass"):
        assert judge(problem, source, tries_examples=True).examples == ()


def test_an_example_that_needs_a_closed_setup_is_not_public():
    problem = script("assert f(2) == 4", "assert f(6) == SIX", setup="import math\nSIX = 42", example_count=2)
    public = public_part(problem)
    assert (public.cases, public.script.setup) == (problem.cases[:1], "import math")


def test_a_hidden_case_that_repeats_an_example_is_no_secret():
    tests = "assert candidate(3) == 6", 'assert candidate("a") is True, "why"', "assert not candidate(0)"
    stated = Case("assert f('a') == True"), Case("assert f(0) == False")
    assert example_places(script(*tests, stated_examples=stated)) == {1, 2}


@given(st.text(), st.text(), st.sampled_from(Verdict))
def test_no_text_of_a_program_is_taken_for_a_part_of_a_sites_note(output, error, verdict):
    forged = f"{error}\nExample 9: AC\nCPU time: 1.000 ms"
    note = Note(stderr=forged, examples=(CaseResult(verdict, output=output, stderr=forged),) * 2)
    assert Note.read(str(note)) == note
