"""The examples that only a statement gives."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_executors.bundle import tests_hash as hash_of_tests
from judge_executors.cross_check import cross_checked
from judge_executors.problem import Reference
from judge_executors.signature import Function, Parameter, Signature
from problem_importers import FORMATS
from problem_importers.stated_calls import stated_calls
from problem_importers.stated_examples import with_stated_examples
from tests.judge_executors.problems import function, script, stdio


def examples(problem, statement, pool=None):
    found = with_stated_examples(replace(problem, statement=statement))
    found = cross_checked(found, pool) if pool else found
    assert hash_of_tests(found) == hash_of_tests(problem)
    return [(case.input, case.output) for case in found.examples]


@pytest.mark.parametrize(
    "written",
    [
        ">>> f([1, 2], 'a)')  # a remark\n    (3, True)",
        'f([1,2], "a)") ==> (3, true).',
        "* f([1, 2], 'a)') ➞ (3, True) # why",
        "f([1, 2], 'a)') should return (3, True)",
        "f([1, 2], word='a)') # returns (3, True)",
        "assert set(f([1, 2], 'a)')) == set((3, True))",
        "For xs = [1, 2], word = 'a)', the result should be (3, True)",
        "Input: xs = [1, 2], word = 'a)'\nOutput: (3, True)",
        "    once_called([1, 2], 'a)') => (3, True)",
    ],
)
def test_a_call_is_read_however_it_is_written(written):
    assert stated_calls(f"def f(xs, word):\n{written}\nMore words.", "f") == [([[1, 2], "a)"], (3, True))]


def test_a_sum_gives_its_result_and_a_formula_nothing():
    assert stated_calls("f(9) -> 9 - 5 = 4\nf(n) = 1\nf(2) = 1 + n\nf(3) is odd", "f") == [([9], 4)]


VALUES = st.recursive(st.none() | st.integers() | st.text(max_size=5), st.lists, max_leaves=6)


@given(st.lists(VALUES, max_size=3), VALUES)
def test_any_doctest_of_plain_values_is_read_exactly(arguments, answer):
    assert stated_calls(f">>> f({repr(arguments)[1:-1]})\n{answer!r}\n", "f") == [(arguments, answer)]


@given(
    st.lists(st.sampled_from([*"f()[]{}'\"\n=,1 \0", "Input: ", "For x = ", "Output:", "..."])).map("".join)
)
def test_no_statement_stops_an_import(statement):
    for problem in (script("pass"), function(("[]", "1")), stdio(("1", "1"))):
        assert len(examples(problem, f"## Example\n{statement}")) <= 10


def test_each_kind_gets_cases_of_its_own_form():
    assert examples(script("pass"), "f(1) == (2,)\nf(3) == 0.5") == [
        ("assert f(1) == (2,)", ""),
        ("assert abs(f(3) - 0.5) < 1e-06", ""),
    ]
    signature = Signature(Function("f", (Parameter("x", "any"),), "any"))
    plus = function(("[0]", "0"), signature=signature, harness="evalplus")
    assert examples(plus, "f(1) == (2,)\nf(1, 2) == 3") == [("[1]", '{"$tuple":[2]}')]
    assert examples(function(("[0]", "0"), signature=signature), "Input: x = 1\nOutput: null") == [
        ("[1]", "null")
    ]
    in_one = "## Input\nx\n## Examples\n\n```\nInput\n1 \n2\n\nOutput\n3\n\nInput:\n4\nOutput:\n5\n```\n"
    assert examples(stdio(("0", "0")), in_one) == [("1\n2\n", "3\n"), ("4\n", "5\n")]
    apart = "## Sample Input 1\n\n```\n1\n```\n\n## Sample Output 1\n\n```\n2\n\nIt doubles.\n```\n"
    assert examples(stdio(("0", "0")), apart) == [("1\n", "2\n")]


def test_a_problem_whose_tests_start_with_examples_gets_no_more():
    assert examples(script("assert f(0) == 0", example_count=1), "f(1) == 2") == [("assert f(0) == 0", "")]


def test_an_example_that_the_reference_fails_is_dropped(pool):
    problem = script("pass", references=(Reference("python", "def f(x): return 2 * x"),))
    assert examples(problem, "f(1) == 3\nf(2) == 4", pool) == [("assert f(2) == 4", "")]


def test_nearly_all_of_humaneval_has_examples(real_data):
    problems = [
        with_stated_examples(each) for each in FORMATS["humaneval"](real_data / "humaneval/problems.jsonl")
    ]
    assert sum(bool(each.examples) for each in problems) >= 0.9 * len(problems)
