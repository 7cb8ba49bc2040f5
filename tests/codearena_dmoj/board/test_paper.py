"""The CodeArena paper's worked example and first experiments, through the real sandbox."""

import pytest

from judge_executors.problem import Case
from tests.arena import SUM, WRONG
from tests.codearena_dmoj.helpers import add_problem, board, evaluate


def burning(thousands):
    """A right answer that first takes this many thousand steps."""
    return f"for _ in range({thousands * 1000}): pass\n{SUM}"


def test_worked_example(run, tmp_path):
    for task_id, points in {1: 5, 2: 3, 3: 5}.items():
        add_problem(task_id, points=points, cases=(Case("1 2\n", "3\n"),))
    # The paper's order of times, spread out so that none tie.
    answers = {
        "a": [SUM, burning(1500), burning(500)],
        "b": [WRONG, burning(500), burning(1500)],
        "c": [WRONG, burning(4000), WRONG],
    }
    for model, sources in answers.items():
        evaluate(
            run, tmp_path, model, [{"task_id": n, "solution": code} for n, code in enumerate(sources, 1)]
        )

    scores = {name: (row["rank"], row["challenge"], row["efficiency"]) for name, row in board(run).items()}
    assert scores == {
        "a": pytest.approx((1, 10 / 3 + 0 + 5 / 3, 1 + 2 / 3 + 1), abs=1e-5),
        "b": pytest.approx((2, 0 + 5 / 3, 1 + 1 / 2), abs=1e-5),
        "c": pytest.approx((3, 0, 1 / 3), abs=1e-5),
    }


def test_hello_world_is_a_wrong_answer(run, tmp_path):
    add_problem(1)
    (line,) = evaluate(run, tmp_path, "m", [{"task_id": 1, "solution": WRONG}])
    assert (line["verdict"], line["passed"], line["total"]) == ("WA", 0, 2)
    assert board(run)["m"]["points"] == 0


def test_challenge_falls_step_by_step_as_ten_accounts_solve_a_problem(run, tmp_path):
    add_problem(1, cases=(Case("1 2\n", "3\n"),))
    evaluate(run, tmp_path, "fails", [{"task_id": 1, "solution": WRONG}])
    seen = []
    for number in range(10):
        evaluate(run, tmp_path, f"solver-{number}", [{"task_id": 1, "solution": SUM}])
        seen.append(board(run)["solver-0"]["challenge"])
    assert seen == pytest.approx([5 / attempters for attempters in range(2, 12)], abs=1e-5)


def test_a_linear_solution_gets_a_higher_efficiency_than_a_quadratic_one(run, tmp_path):
    add_problem(1, cases=(Case(" ".join(map(str, range(3000))), "3000"),))
    linear = "print(len(set(input().split())))"
    quadratic = "a = input().split()\nprint(sum(all(a[j] != x for j in range(i)) for i, x in enumerate(a)))"
    evaluate(run, tmp_path, "quadratic", [{"task_id": 1, "solution": quadratic}])
    evaluate(run, tmp_path, "linear", [{"task_id": 1, "solution": linear}])
    assert {name: row["efficiency"] for name, row in board(run).items()} == {"linear": 1, "quadratic": 0.5}


def test_the_demo_shows_a_common_problem_a_rare_one_and_a_slow_solution(run):
    assert "example-careful" in run("demo", "--no-serve").stdout
    assert {row["challenge"] for row in board(run, "--difficulty", "easy").values()} == {0}
    assert [row["solved"] for row in board(run, "--difficulty", "hard").values()] == [1, 0, 0]
    counting = board(run, "--tag", "Counting")
    assert counting["example-careful"]["efficiency"] > counting["example-brute-force"]["efficiency"] > 0
