import json

import pytest

from tests.arena import write_lines
from tests.codearena_dmoj.helpers import board, evaluate

NAMED = {"task_id": "HumanEval/0", "entry_point": "f", "canonical_solution": "    return 10 // abs(n)\n"}
BASE = NAMED | {
    "prompt": 'def f(n):\n    """Ten over n."""\n',
    "test": "def check(g):\n    assert g(2) == 5\n",
}
# The reference fails on 0, which is dropped.
PLUS = NAMED | {
    "prompt": 'def f(n):\n    """Ten over |n|."""\n',
    "base_input": [[0], [2], [2]],
    "plus_input": [[2], [-5]],
}


@pytest.fixture
def import_(run, tmp_path):
    return lambda row, **status: run(
        "import", "humaneval", write_lines(tmp_path / "rows.jsonl", [row]), **status
    )


def test_plus_extends_humaneval_and_one_evaluation_gives_both_figures(run, import_, tmp_path):
    bodies = "10 // n", "10 // abs(n)", "2", "10 // n"
    samples = [{"task_id": "HumanEval/0", "completion": f"    return {body}\n"} for body in bodies]
    import_(BASE)
    evaluate(run, tmp_path, "m", samples)
    assert "base and plus side by side" in import_(PLUS).stderr

    (row,) = json.loads(run("pass-at-k", "-k", 1, "--json").stdout)
    assert (row["base_pass_at_k"][0]["rate"], row["pass_at_k"][0]["rate"]) == (0.75, 0.25)
    assert [line["passed_base"] for line in evaluate(run, tmp_path, "m", samples)] == [
        True,
        True,
        False,
        True,
    ]
    said = run("evaluate", tmp_path / "samples.jsonl", "--model", "m").stdout
    assert "base: pass@1 75.0%, pass@2 100.0%; plus: pass@1 25.0%" in said
    assert "| humaneval (base) pass@1 (n=1) | humaneval (plus) pass@1 (n=1) |" in run("table").stdout
    assert board(run)["m"]["solved"] == 0

    assert "base and plus tests" in import_(BASE | {"prompt": PLUS["prompt"]}, status=2).stderr
