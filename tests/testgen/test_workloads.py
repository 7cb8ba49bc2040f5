import json
import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge_executors.problem import Case, Group, JuryProgram, Problem, Script
from judge_executors.results import Verdict
from testgen import offline, workloads
from testgen.generation import Options, generate, without_version
from testgen.offline import grown_shapes
from testgen.offline.growth import Growth
from testgen.offline.likeness import stated_limits
from testgen.offline.lines import Layout, rows_of
from testgen.script_calls import calls_of
from tests.testgen.made_up import LINEAR, RISE, references


def script(statement, source, *tests):
    cases = tuple(map(Case, tests))
    return Problem("f", statement, cases, "script", script=Script("f"), references=references(source))


def grown(*tests, size=100):
    """The arguments of each shape that is used."""
    for shapes in grown_shapes(None, calls_of(script("", "", *tests)), None):
        if inputs := [json.loads(each.input) for shape in shapes if (each := shape(size))]:
            return inputs
    return []


def test_a_script_gets_workloads_up_to_its_stated_limit_and_no_cases(pool):
    source = "def f(n): return sum(range(n))"
    problem = script("Add up the numbers below n, which is at most 1,000.", source, "assert f(3) == 3")
    outcome = generate(problem, pool, Options())
    assert (outcome.problem.cases, outcome.added, outcome.timed) == (problem.cases, 12, 12)
    assert [each.size for each in outcome.problem.workloads] == [32, 180, 500, 1000]
    for workload in outcome.problem.workloads:
        for case in workload.cases:
            [n] = json.loads(case.input)
            assert 0.7 * workload.size <= n <= workload.size and int(case.output) == n * (n - 1) // 2
    assert generate(outcome.problem, pool, Options()).added == 0
    assert without_version(outcome.problem, 1) == problem


def test_sizes_stop_where_the_reference_gets_slow(pool, monkeypatch):
    monkeypatch.setattr(workloads, "PROBE_SECONDS", 0.1)
    problem = script("", "def f(n): return n if n < 2 else f(n - 1) + f(n - 2)", "assert f(3) == 2")
    assert 16 <= generate(problem, pool, Options()).problem.workloads[-1].size < 32


def test_an_input_on_which_references_disagree_is_no_workload(pool):
    problem = script("n <= 100", "def f(n): return n", "assert f(3) == 3")
    problem = replace(problem, references=(*problem.references, *references("def f(n): return min(n, 3)")))
    assert generate(problem, pool, Options()).added == 0


@pytest.mark.slow
def test_workloads_reach_the_constraints_and_keep_them(pool):
    problem = replace(
        RISE, statement=RISE.statement.replace("2 * 10^4", "4 * 10^2"), references=references(LINEAR)
    )
    outcome = generate(problem, pool, Options(max_cases=20))
    assert (outcome.added, outcome.timed, outcome.problem.workloads[-1].size) == (20, 4, 400)
    assert all(case.has_time_limit for case in outcome.problem.cases)
    for workload in outcome.problem.workloads:
        [nums] = json.loads(workload.cases[0].input)
        assert len(nums) == workload.size and max(map(abs, nums)) <= 1000


def test_a_test_that_allows_several_answers_gives_no_inputs(pool):
    problem = script("", "def f(xs): return list(set(xs))", "assert sorted(f([2, 1])) == [1, 2]")
    assert "just compares" in generate(problem, pool, Options()).note


def test_guessed_inputs_keep_what_all_tests_have_in_common():
    paired = grown("assert f('(()) ()') == 2", "assert f('() () (())') == 2", "assert f('(( ))') == 2")
    assert paired and all(text.count("(") == text.count(")") > 20 for [text] in paired)
    ascending = grown("assert f([1, 4], [2]) == 1", "assert f([1, 2, 2], [7, 1]) == 1")
    assert ascending and all(a == sorted(a) and len(a) == len(b) + 1 and min(a + b) > 0 for a, b in ascending)
    assert grown("assert f('1/5') == 1", "assert f('17/2') == 1") == []
    assert [n for [n] in grown("assert f(15) == 5", "assert f(8) == 2")] == [100, 91]


@pytest.mark.parametrize(
    ("statement", "limits"),
    [
        ("Knowing that a is less than 100.", (math.inf, 99)),
        ("1 <= len(xs) <= 10^4 and 0 ≤ x ≤ 500", (10_000, 500)),
        ("A rate that is not less than 20, or x < 2, or y <= 12.5", (math.inf, math.inf)),
    ],
)
def test_limits_are_read_from_prose(statement, limits):
    assert stated_limits(statement) == limits


SCALARS = st.none() | st.booleans() | st.integers(-99, 99) | st.floats(-9, 9) | st.text("a (", max_size=5)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.recursive(SCALARS, st.lists, max_leaves=5), max_size=3), min_size=1, max_size=3))
def test_any_arguments_grow_into_the_same_types_and_the_same_again(examples):
    growth = Growth(examples)
    for _, grow in (*growth.of_collections(), *growth.of_numbers()):
        assert list(map(type, grow(9))) in [list(map(type, each)) for each in examples]
        assert grow(9) == grow(9)


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        ("3 7\n4 1 9\n", lambda head, rest: head == [len(rest[0]), 7]),
        ("2\nab\n", lambda head, rest: head == [len(rest[0][0])]),
        ("9 2\n1 5\n4 4\n", lambda head, rest: head == [9, len(rest)] and set(map(len, rest)) == {2}),
    ],
)
def test_the_counts_on_stdin_grow_with_what_they_count(text, is_valid):
    layout = Layout(text)
    assert layout.text(layout.arguments) == text
    _, grow = next(Growth([layout.arguments]).of_collections())
    head, *rest = rows_of(layout.text(grow(50)))
    assert 50 in head and is_valid(head, rest)


@pytest.mark.slow
def test_a_jurys_validator_and_last_group_decide_which_inputs_a_program_gets(pool, judge, monkeypatch):
    monkeypatch.setattr(offline, "SEEDS_PER_ROUND", 20)
    validator = """import sys
n, numbers = int(input()), list(map(int, input().split()))
sys.exit(42 if len(numbers) == n <= int(sys.argv[1]) else 43)"""
    groups = Group("few", 1, 1, validator_arguments=("2",)), Group("many", 1, 1, validator_arguments=("300",))
    problem = Problem(
        "sum",
        "Add up n <= 300 numbers.",
        (Case("2\n1 2\n", "3\n"), Case("3\n4 1 9\n", "14\n")),
        references=references("input()\nprint(sum(map(int, input().split())))"),
        input_validators=(JuryProgram("python", validator, "kattis"),),
        groups=groups,
    )
    stronger = generate(problem, pool, Options(max_cases=16)).problem
    assert [each.size for each in stronger.workloads] == [17, 72, 170, 300]
    assert judge(stronger, "input()\nprint(sum(map(int, input().split()[:3])))").verdict is Verdict.WA


def test_an_odd_example_does_not_stop_the_usual_ones_from_growing():
    assert [grow(100) for _, grow in Growth([[5], [True], [7]]).of_numbers()] == [[97], [100], [91]]
