"""A constant answer earns nothing, and code that knows more earns its share of the rest."""

import pytest

from judge_executors.problem import Checker
from tests.codearena_dmoj.rewards.made_up import reply
from tests.codearena_dmoj.rewards.test_reward import rewarded
from tests.judge_executors.problems import function, script, stdio

# Of 1 to 6, only 5 and 6 are above 4.
ANSWERS = {n: int(n > 4) for n in range(1, 7)}
LINES = [(str(n), f"{answer}{' ' * n}") for n, answer in ANSWERS.items()]
EQUAL = Checker("own", source="def check(input, output, expected): return int(output) == int(expected)")
PROBLEMS = {
    "stdio": stdio(*LINES),
    "stdio with a checker": stdio(*LINES, checker=EQUAL),
    "function": function(*((f"[{n}]", str(answer)) for n, answer in ANSWERS.items())),
    "script": script(*(f"assert abs(f({n}) - {answer}) < 0.1" for n, answer in ANSWERS.items())),
    "script of truths": script(*(f"assert {'not' * (not answer)} f({n})" for n, answer in ANSWERS.items())),
}


@pytest.mark.parametrize("name", PROBLEMS)
def test_only_what_is_above_the_best_constant_is_paid(name):
    replies = (reply(PROBLEMS[name].kind, each) for each in ("0", "1", "int(n > 5)", "int(n > 4)"))
    assert rewarded({"tests": 1}, name, *replies, problems=PROBLEMS) == [0, 0, 0.5, 1]


def test_where_a_constant_passes_all_hidden_tests_only_solving_is_paid():
    problems = {"p": stdio(("5", "1"), ("1", "0"), ("2", "0"), example_count=1)}
    replies = (reply("stdio", each) for each in ("0", "int(n > 4)"))
    assert rewarded({"hidden_tests": 1}, "p", *replies, problems=problems) == [0, 1]
