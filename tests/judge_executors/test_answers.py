import pytest

from judge_executors.answers import with_reference_outputs
from judge_executors.problem import Case, Limits, Reference
from tests.judge_executors.problems import function


def unanswered(*sources, inputs=(1, 2, 3), **fields):
    references = tuple(Reference("python", source) for source in sources)
    return function(*((f"[{each}]",) for each in inputs), references=references, **fields)


def test_outputs_are_filled_whole_and_the_reference_then_passes(pool, judge):
    source = "def f(n): return (n, 'é' * 500)"
    problem = with_reference_outputs(unanswered("def f(", source, inputs=[7]), pool)
    assert problem.cases == (Case("[7]", f'[7,"{"é" * 500}"]'),)
    assert judge(problem, source).verdict == "AC"


def test_rejected_cases_are_dropped_and_later_ones_kept(pool):
    source = "import os\ndef f(n):\n while n == 2: pass\n if n == 3: os._exit(0)\n return 12 // n"
    problem = unanswered(
        source,
        inputs=range(5),
        limits=Limits(cpu_seconds=0.1),
        example_count=2,
    )
    filled = with_reference_outputs(problem, pool)
    assert (filled.cases, filled.example_count) == ((Case("[1]", "12"), Case("[4]", "3")), 1)


def test_given_outputs_stay(pool):
    problem = function(("[1]", "9"), ("[2]",), references=(Reference("python", "def f(n): return n"),))
    assert [case.output for case in with_reference_outputs(problem, pool).cases] == ["9", "2"]


@pytest.mark.parametrize(
    ("problem", "reason"),
    [
        (unanswered(), "no reference"),
        (unanswered("def f("), r"reference solution cannot be run \(CE\): SyntaxError"),
        (unanswered("def f(n): n / 0"), "reference solution rejects every input.*ZeroDivisionError"),
    ],
)
def test_says_why_no_case_is_left(pool, problem, reason):
    with pytest.raises(ValueError, match=reason):
        with_reference_outputs(problem, pool)
