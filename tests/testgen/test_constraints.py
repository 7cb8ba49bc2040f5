import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from testgen.errors import CannotGenerate
from testgen.offline.constraints import rules_of
from testgen.offline.random_inputs import DeadEnd, Drawing
from tests.testgen.made_up import function_problem

INTS, GRID = "array<int>", "array<array<int>>"


def rules(lines, task="Solve it.", example="[[1,2]]", **parameters):
    statement = f"{task}\n\n**Constraints:**\n\n" + "".join(f"- {line}\n" for line in lines)
    return rules_of(function_problem(statement, [(example, "0")], **parameters))


def is_valid(rules, arguments):
    names = {}
    exec(rules.validator(), names)
    try:
        names["validate"](*arguments)
    except AssertionError:
        return False
    return True


# The constraints, the parameters, a valid input, and inputs that each break one rule.
STATED = {
    "ranges": (
        ["`1 <= a.length <= 10^5`", "`-10^9 <= a[i] <= 10^9`", "`1 <= k <= min(3, a.length)`"],
        {"a": INTS, "k": "int"},
        [[-(10**9), 0], 2],
        [[[], 1], [[10**9 + 1], 1], [[1], 2], [[1] * 9, 4]],
    ),
    "lost exponents": (["-231 <= n <= 2 \\* 105"], {"n": "int"}, [200_000], [[200_001], [-(2**31) - 1]]),
    "grid": (
        ["m == g.length", "n == g[i].length", "1 <= m, n <= 9", "m * n <= 6", "g[i][j] is either 0 or 1."],
        {"g": GRID},
        [[[0, 1], [1, 1]]],
        [[[[0], [1, 1]]], [[[2]]], [[[0] * 7]]],
    ),
    "even length": (
        ["a.length == 2 * n", "1 <= n <= 5", "0 <= a[i] <= 99", "All the values of a are **unique**."],
        {"a": INTS},
        [[1, 2]],
        [[[1, 2, 3]], [[1, 1]]],
    ),
    "fields": (
        ["1 <= n, q.length <= 50", "q[i] = [l_i, r_i]", "0 <= l_i < r_i <= n"],
        {"n": "int", "q": GRID},
        [3, [[0, 3]]],
        [[3, [[2, 2]]], [3, [[0, 4]]]],
    ),
    "edges": (
        ["2 <= n <= 99", "e.length == n - 1", "e[i].length == 2", "0 <= e[i][j] < n", "e forms a valid tree"],
        {"n": "int", "e": GRID},
        [4, [[0, 1], [2, 1], [3, 0]]],
        [[4, [[0, 1], [1, 2], [2, 0]]]],
    ),
    "words": (
        ["1 <= w.length, w[i].length <= 4", "w[i] consists only of lowercase English letters and '.'."],
        {"w": "array<string>"},
        [["a.z"]],
        [[["A"]], [[""]]],
    ),
    "digits": (
        ["1 <= s.length <= 9", "s consists of digits from '1' to '4'.", "s does not contain '2'."],
        {"s": "string"},
        ["134"],
        [["5"], ["2"]],
    ),
    "nodes": (
        ["The number of nodes in the tree is in the range `[1, 3]`.", "`0 <= Node.val <= 9`"],
        {"root": "TreeNode"},
        [[1, None, 2, None, 3]],
        [[[1, 2, 3, 4]], [[10]]],
    ),
}


@pytest.mark.parametrize("name", STATED)
def test_a_validator_holds_inputs_to_each_stated_rule(name):
    lines, parameters, good, bad = STATED[name]
    read = rules(lines, example="null", **parameters)
    assert is_valid(read, good)
    assert [each for each in bad if is_valid(read, each)] == []


@pytest.mark.parametrize("name", STATED)
def test_most_drawn_inputs_are_valid_and_a_seed_repeats(name):
    lines, parameters, *_ = STATED[name]
    read, drawn = rules(lines, example="null", **parameters), []
    for seed in range(30):
        with suppress(DeadEnd):
            drawn.append(Drawing(read, seed, size=4).arguments())
            assert Drawing(read, seed, size=4).arguments() == drawn[-1]
    assert sum(is_valid(read, each) for each in drawn) > 0.6 * len(drawn) > 3


def test_a_large_input_has_the_largest_size():
    lines, parameters, *_ = STATED["ranges"]
    numbers, _ = Drawing(
        rules(lines, example="null", **parameters), 0, 10**6, "wide", is_large=True
    ).arguments()
    assert len(numbers) == 10**5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Exactly one answer exists.", "Exactly one answer exists"),
        ("a[i] < a[j]", "is not understood"),
        ("a[i] < a[i + 1]", "is not understood"),
        ("a[i] <= limit", '"limit"'),
        ("a[i] <= 9^9^9", "is not understood"),
        ("a[i] <= open(0)", "is not understood"),
        ("a consists of 0 and 1 in equal numbers", "is not understood"),
    ],
)
def test_what_is_not_understood_refuses_the_problem(line, cause):
    with pytest.raises(CannotGenerate, match=f"cannot tell.*{re.escape(cause)}"):
        rules(["1 <= a.length <= 5", line], a=INTS)


def test_promises_in_the_text_are_kept_or_refuse_the_problem():
    lines = ["1 <= a.length <= 5", "0 <= a[i] <= 9"]
    assert is_valid(rules(lines, a=INTS), [[2, 1]])
    assert not is_valid(rules(lines, "You are given a sorted array `a`.", a=INTS), [[2, 1]])
    assert not is_valid(rules(lines, "The array `a` has distinct items.", a=INTS), [[1, 1]])
    with pytest.raises(CannotGenerate, match="promises more"):
        rules(lines, "It is guaranteed that a peak exists.", a=INTS)


PIECES = [
    "a",
    "a[i]",
    "a[0]",
    "a.length",
    "k",
    "n",
    "1",
    "10^5",
    "0",
    "<=",
    "<",
    "==",
    "!=",
    ",",
    "-",
    "*",
    "/",
]
PIECES += ["min(", "sum(", ")", "is", "are", "unique", "sorted", "consists of", "digits", "'x'", "exists in"]


@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map(" ".join), max_size=2))
def test_any_constraints_give_inputs_or_a_reason(lines):
    with suppress(CannotGenerate, DeadEnd):
        read = rules(["1 <= a.length, k <= 5", "0 <= a[i] <= 9", *lines], example="[[1],1]", a=INTS, k="int")
        assert len(Drawing(read, 0, size=3).arguments()) == 2
