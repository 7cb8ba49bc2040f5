"""`unsandboxed.py TASK.json` calls a peer as its own command does. It runs in the peers' environment."""

import json
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any


def livecodebench(task: dict[str, Any]) -> list[bool]:
    sys.path.insert(0, task["checkout"])
    from lcb_runner.evaluation.compute_code_generation_metrics import codegen_metrics

    _, results, _ = codegen_metrics(task["problems"], task["solutions"], [1], task["jobs"])
    return [all(case is True for case in cases) for each in results.values() for cases in each]


def human_eval(task: dict[str, Any]) -> list[bool]:
    from human_eval.evaluation import evaluate_functional_correctness

    evaluate_functional_correctness(task["samples"], [1], task["jobs"], problem_file=task["problems"])
    lines = Path(task["samples"] + "_results.jsonl").read_text().splitlines()
    return [json.loads(line)["passed"] for line in lines]


def evalplus(task: dict[str, Any]) -> list[bool]:
    os.environ["HUMANEVAL_OVERRIDE_PATH"] = task["problems"]
    from evalplus.evaluate import evaluate

    results = Path(task["samples"].replace(".jsonl", "_eval_results.json"))
    results.unlink(missing_ok=True)
    is_plus = task.get("is_plus", False)
    evaluate("humaneval", task["samples"], base_only=not is_plus, parallel=task["jobs"], **task["rules"])
    return [
        row["base_status"] == "pass" and (not is_plus or row["plus_status"] == "pass")
        for rows in json.loads(results.read_text())["eval"].values()
        for row in rows
    ]


if __name__ == "__main__":
    task = json.loads(Path(sys.argv[1]).read_text())
    with redirect_stdout(sys.stderr):
        passes = {peer.__name__: peer for peer in (livecodebench, human_eval, evalplus)}[task["peer"]](task)
    print("\n".join(json.dumps({"verdict": "AC" if each else "WA"}) for each in passes), flush=True)
    os._exit(0)  # EvalPlus leaves a thread that sleeps for up to 20 s, which is no judging
