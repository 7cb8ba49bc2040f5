from dataclasses import replace

import pytest

from judge_executors.problem import Case, Checker, KnownWrong, Problem, Reference
from judge_executors.signature import Function, Parameter, Signature
from testgen.checkers import Freedom, with_checker
from testgen.errors import CannotGenerate
from testgen.model_programs import Model

PAIR = Problem(
    "pair",
    "Print any two positive numbers with this sum, or -1.",
    (Case("4\n", "1 3\n"), Case("9\n", "1 8\n"), Case("1\n", "-1\n")),
    references=(Reference("python", "n = int(input()); print(*[n - 1, 1] if n > 1 else [-1])"),),
    known_wrong=(KnownWrong("zero", "n = int(input()); print(*[0, n] if n > 1 else [-1])", "WA"),),
    held_out="several answers",
)
RIGHT = """def check(input, output, expected):
    if expected.split() == ["-1"]:
        return output.split() == ["-1"]
    a, b = map(int, output.split())
    return min(a, b) > 0 and a + b == int(input)
"""


def found(pool, problem, *replies, freedom=Freedom.ANSWER):
    prompts = []

    def ask(prompt, names):
        prompts.append(prompt)
        return replies[min(len(prompts), len(replies)) - 1]

    return with_checker(problem, freedom, pool, Model("m", ask) if replies else None), prompts


def test_a_faulty_checker_goes_back_and_a_sound_one_releases_the_problem(pool, judge):
    problem, prompts = found(
        pool, PAIR, "def check(input, output, expected): return output == expected", RIGHT
    )
    assert "it refuses another right answer" in prompts[1] and not problem.held_out
    assert problem.checker.evidence.startswith(
        "Written by m. It passes all 3 stored outputs, and 2 different"
    )
    halves = "n = int(input()); print(*[n // 2, n - n // 2] if n > 1 else [-1])"
    assert [judge(problem, each).verdict for each in (halves, "print('no idea')")] == ["AC", "WA"]


@pytest.mark.parametrize(
    ("code", "changes", "fault"),
    [
        ("def check(*_): return True", {}, "accepts nothing"),
        ("def check(i, o, e): return len(o.split()) == len(e.split())", {}, "accepts"),
        (RIGHT.replace("min(a, b) > 0 and", ""), {}, "the wrong program zero"),
        ("def check(i, o, e): return o.split() == e.split()", {"references": ()}, "only compares"),
        ("def check(i, o, e): return o.missing", {}, "AttributeError"),
        ("def check(", {}, "the checker"),
    ],
)
def test_an_unsound_checker_is_never_accepted(pool, code, changes, fault):
    with pytest.raises(CannotGenerate, match=f"(?s)no usable checker.*{fault}"):
        found(pool, replace(PAIR, **changes), code)


def test_a_function_problem_with_no_references(pool, judge):
    signature = Signature(Function("split", (Parameter("n", "int"),), "any"))
    cases = (Case("[4]", "[1,3]"), Case("[9]", "[1,8]"))
    problem = Problem("pair", "Split.", cases, "function", Checker("values"), signature=signature)
    problem, _ = found(pool, problem, "def check(i, o, e): return len(o) == 2 and sum(o) == i[0]")
    assert judge(problem, "def split(n): return [2, n - 2]").verdict == "AC"


def test_any_order_needs_no_model_and_frees_only_the_list(pool, judge):
    cases = (Case("2\n", "2\n1\n2\n"), Case("3\n", "3\n1\n2\n3\n"))
    problem, _ = found(pool, Problem("count", "Count.", cases), freedom=Freedom.ORDER)
    sources = ("print(n, *range(n, 0, -1), sep='\\n')", "print(*range(1, n + 1), n, sep='\\n')")
    assert [judge(problem, f"n = int(input()); {each}").verdict for each in sources] == ["AC", "WA"]


def test_outputs_alone_free_the_case_and_the_rounding_but_never_the_order(pool):
    def disagreeing(printed):
        references = (Reference("python", f"print({printed!r})"),)
        problem = Problem("p", "Print.", (Case("1\n", "Yes 0.33333 7\n"),), references=references)
        return found(pool, problem, freedom=Freedom.NOTHING)[0]

    assert disagreeing("YES 0.3333333 7").checker.options == {"ignore_case": True, "tolerance": 1e-4}
    with pytest.raises(CannotGenerate, match="only a model"):
        disagreeing("Yes 7 0.33333")
