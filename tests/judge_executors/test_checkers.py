import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_executors.checkers import is_right
from judge_executors.problem import Case, Checker
from tests.judge_executors.problems import function, stdio, verdicts

EXACT, TOKENS, VALUES = Checker("exact"), Checker("tokens"), Checker("values")
CLOSE_TOKENS, CLOSE_VALUES = Checker("tokens", {"tolerance": 1e-6}), Checker("values", {"tolerance": 1e-6})
ANY_LINES, ANY_WORDS = Checker("tokens", {"any_order": 1}), Checker("tokens", {"any_order": 2})
ANY_ITEMS = Checker("values", {"any_order": 1})


def accepts(checker, output, expected):
    return is_right(checker, Case("", expected), output.encode())


@given(number=st.integers(-(10**40), 10**40), zeros=st.integers(1, 5), margin=st.sampled_from([0, 1e-5]))
def test_a_margin_takes_any_spelling_of_a_number_and_never_its_neighbour(number, zeros, margin):
    checker = Checker("tokens", {"margin": margin})
    assert accepts(checker, f"{number}.{'0' * zeros}", str(number))
    assert accepts(checker, str(number), f"{number}0e-1" if number else "0.0")
    assert not accepts(checker, f"{number + 1}.0", str(number))
    assert not accepts(checker, "1e" + "9" * 30, str(number))


@pytest.mark.parametrize(
    ("checker", "output", "expected"),
    [
        (EXACT, " a  b\r\nc", " a  b\nc\n\n"),
        (TOKENS, "3 \r\n\n", "3\n"),
        (Checker("tokens", {"ignore_case": True}), "yEs", "YES"),
        (CLOSE_TOKENS, "0.6666667", "0.666666666667"),
        (CLOSE_TOKENS, "3.0000000001 2", "3 2.0"),
        (ANY_LINES, "3 4\n\n1  2", "1 2\n3 4\n"),
        (ANY_WORDS, "4 3\n2 1", "1 2\n3 4"),
        (
            Checker("tokens", {"any_order": 1, "tolerance": 1e-6}),
            "9.9999999\n2.00 a\n2 b",
            "2.0 a\n2.0 b\n10.0",
        ),
        (CLOSE_VALUES, '[{"a":[0.30000000000000004]}]', '[{"a": [0.3]}]'),
        (VALUES, f"[{'9' * 5000}]", f"[ {'9' * 5000} ]"),
        (ANY_ITEMS, '["b",[2,1],null]', '[null,[2,1],"b"]'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_accepted(checker, output, expected):
    assert accepts(checker, output, expected)


@pytest.mark.parametrize(
    ("checker", "output", "expected"),
    [
        (EXACT, "a b", "a  b"),
        (EXACT, "a \n", "a\n"),
        (TOKENS, "yes", "YES"),
        (TOKENS, "1 0 0", "0 1 0"),
        (TOKENS, "go", "go go"),
        (CLOSE_TOKENS, "1", "1\n2\n3"),
        (CLOSE_TOKENS, "nan", "2.5"),
        (CLOSE_TOKENS, "0.667", "0.666666666667"),
        (CLOSE_TOKENS, "1e17", "100000000000000001"),
        (CLOSE_TOKENS, "100000000000000001", "100000000000000000"),
        (ANY_LINES, "2 1\n3 4", "1 2\n3 4"),
        (ANY_LINES, "1\n2\n2", "1\n1\n2"),
        (ANY_WORDS, "1 3\n2 4", "1 2\n3 4"),
        (CLOSE_VALUES, "NaN", "2.5"),
        (CLOSE_VALUES, "[1]", "[1,2]"),
        (VALUES, "[2,1]", "[1,2]"),
        (VALUES, '"1"', "1"),
        (VALUES, "[" * 100_000, "[]"),
        (ANY_ITEMS, "[[2,1]]", "[[1,2]]"),
        (ANY_ITEMS, "[1,2,2]", "[1,1,2]"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refused(checker, output, expected):
    assert not accepts(checker, output, expected)


@given(st.integers(-(10**6), 10**6), st.integers(1, 9), st.sampled_from([CLOSE_TOKENS, CLOSE_VALUES]))
def test_tolerance_never_reaches_integers(number, step, checker):
    number *= 10**9
    assert not accepts(checker, str(number + step), str(number))
    assert not accepts(checker, repr(float(number + step)), str(number))


@given(st.floats(1, 1e200), st.sampled_from([CLOSE_TOKENS, CLOSE_VALUES]))
def test_tolerance_is_relative_for_large_floats(number, checker):
    assert accepts(checker, repr(number * (1 + 5e-7)), repr(number))
    assert not accepts(checker, repr(number * (1 + 2e-6)), repr(number))


@given(st.lists(st.lists(st.integers() | st.sampled_from("ab"), min_size=1), min_size=1), st.randoms())
def test_any_order_takes_every_shuffle_and_nothing_less(rows, random):
    def as_lines(rows):
        return "\n".join(" ".join(map(str, row)) for row in rows)

    shuffled = [random.sample(row, len(row)) for row in random.sample(rows, len(rows))]
    for checker, written in ((ANY_WORDS, as_lines), (Checker("values", {"any_order": 2}), json.dumps)):
        assert accepts(checker, written(shuffled), written(rows))
        assert not accepts(checker, written(shuffled[1:]), written(rows))


@given(st.binary(), st.sampled_from([EXACT, CLOSE_TOKENS, ANY_WORDS, CLOSE_VALUES, ANY_ITEMS]))
def test_arbitrary_bytes_are_a_wrong_answer(output, checker):
    assert not is_right(checker, Case("", '[1.5,"an answer"]'), output)


def test_any_listed_answer_is_right(judge):
    assert verdicts(judge(stdio(("", "2", ("6", "3")), ("", "2", ("6",))), "print(3)")) == "AC WA"


def test_own_checker_gets_text_for_a_program(judge):
    source = "def check(input, output, expected):\n print(1)\n return int(input) % int(output) == 0"
    assert (
        verdicts(judge(stdio(("6", "2"), ("8", "2"), checker=Checker("own", source=source)), "print(3)"))
        == "AC WA"
    )


def test_own_checker_gets_values_for_a_function(judge):
    source = "def check(input, output, expected): return output in input[0] and output % 2 == expected % 2"
    cases = [("[[1,3]]", "1"), ("[[]]", "1"), ("[[1,2]]", "1"), ("[[1,2,4]]", "1", ("2",))]
    problem = function(*cases, checker=Checker("own", source=source))
    assert verdicts(judge(problem, "def f(xs): return xs[-1]")) == "AC IR WA AC"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def check(*_): return 1 / 0", "ZeroDivisionError"),
        ("def check(*_): exit(0)", "no verdict"),
        ("def check(", "SyntaxError"),
        ("def check(*_): return open('/tmp/codearena-checker-was-here', 'w')", "PermissionError"),
    ],
)
def test_own_checker_that_fails_is_no_fault_of_the_submission(judge, source, cause):
    result = judge(stdio(("", "1"), checker=Checker("own", source=source)), "print(1)")
    assert result.verdict == "IE" and cause in result.message
