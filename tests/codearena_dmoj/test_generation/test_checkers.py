import json

import pytest

from problem_importers.several_answers import frees_only_the_order
from problem_importers.wording import Wording
from tests.arena import apps_row, write_lines
from tests.codearena_dmoj.helpers import board, evaluate
from tests.provider import fenced
from tests.testgen.test_checkers import RIGHT


def test_a_checker_wins_back_a_problem_and_its_right_answers(run, provider, client, tmp_path):
    row = apps_row(
        2, "Print two numbers with this sum. If there are several pairs, print any.", [("4\n", "1 3\n")]
    )
    rows = write_lines(tmp_path / "rows.jsonl", [row])
    run("import", "apps", rows)
    assert evaluate(run, tmp_path, "m", [{"task_id": 2, "solution": "print(2, 2)"}])[0]["verdict"] == "WA"
    assert "only a model" in json.loads(run("testgen", "--offline", "--json").stdout)["note"]

    provider.answer = lambda request: fenced(RIGHT if len(provider.requests) <= 1 else "")
    line = json.loads(run("testgen", "--base-url", provider.url, "--json").stdout)
    assert line["checker"].startswith("Written by gpt-4o") and board(run)["m"]["solved"] == 1
    assert json.loads(run("import", "apps", rows, "--json").stdout)["held_out"] == []
    assert line["checker"] in client.get("/problems/apps2/").content.decode()


@pytest.mark.parametrize(
    ("output", "is_only_order"),
    [
        ("Print the divisors in any order.", True),
        ("Print the indices in any order. If there are several answers, print any.", False),
        ("Print any valid colouring.", False),
    ],
)
def test_only_the_statement_can_say_that_the_order_alone_is_free(output, is_only_order):
    assert frees_only_the_order(Wording.of(f"## Output\n\n{output}")) == is_only_order
