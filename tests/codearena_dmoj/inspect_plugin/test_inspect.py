"""Inspect itself, in a process that finds the task and the scorer by their names alone."""

import json
import subprocess
import sys
from importlib.util import find_spec

import pytest

from judge_executors.problem import Checker
from tests.arena import SUM, write_lines
from tests.codearena_dmoj.helpers import add_problem, evaluate
from tests.provider import fenced

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_spec("inspect_ai"), reason="needs its extra")]

EVALUATE = """
import json, sys
from inspect_ai import eval
from inspect_ai.model import ModelOutput
from inspect_ai.solver import solver
replies = json.load(sys.stdin)
@solver
def replay():
    async def solve(state, generate):
        state.output = ModelOutput.from_content("mock", *replies[state.sample_id])
        return state
    return solve
options = {"task_args": {"dataset": "set"}, "solver": replay(), "display": "none", "log_realtime": False}
(log,) = eval("codearena_dmoj/problems", "mockllm/model", **options)
assert log.status == "success", log.error
scores = {each.id: each.scores["judge"].model_dump() | {"prompt": each.input} for each in log.samples}
print(json.dumps([log.results.scores[0].metrics["accuracy"].value, scores]))
"""


def first_rows(path):
    rows = map(json.loads, path.read_text().splitlines())
    return sorted(rows, key=lambda row: row["task_id"])[:12]


def test_humaneval_gets_the_verdicts_of_evaluate_and_a_fault_is_unscored(run, tmp_path, real_data):
    """One test, since starting Inspect is most of its time."""
    rows = first_rows(real_data / "humaneval/problems.jsonl")
    run("import", "humaneval", write_lines(tmp_path / "rows.jsonl", rows), "--dataset", "set")
    add_problem("silent", "set")
    add_problem("filtered", "set")
    add_problem("held out", "set", held_out="it has several right answers")
    add_problem("fault", "set", checker=Checker("own", source="def check(*_): 1 / 0"))
    given = first_rows(min((real_data / "humaneval/samples").iterdir()))
    replies = {each["task_id"]: [fenced(each["solution"])] for each in given} | {"silent": ["No."]}
    lines = evaluate(
        run, tmp_path, "m", [{"task_id": name, "response": text} for name, [text] in replies.items()]
    )
    verdicts = [line["verdict"] for line in lines]
    assert {"AC", "WA", "NC"} <= set(verdicts)

    replies |= {"filtered": ["", "content_filter"], "fault": [fenced(SUM)]}
    command = [sys.executable, "-c", EVALUATE]
    ran = subprocess.run(command, input=json.dumps(replies), cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    accuracy, scores = json.loads(ran.stdout)
    assert scores.keys() == replies.keys()
    for line in lines:
        assert scores[line["task_id"]]["metadata"] == {
            key: line[key] for key in ("verdict", "passed", "total")
        }
    assert accuracy == pytest.approx(verdicts.count("AC") / len(verdicts))
    assert "The judge failed" in scores["fault"]["explanation"]
    assert "Print the sum." in scores["silent"]["prompt"]
