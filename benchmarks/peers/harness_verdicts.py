"""`harness_verdicts.py TASK.json` judges samples in a data set's own harness, with no sandbox.

It runs in the peers' environment, and prints a line of JSON for each sample: whether it passed, and if
it did not, what the harness said.
"""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from functools import lru_cache
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

Outcome = tuple[bool, str]
Fields = dict[str, Any]
CODECONTESTS_SECONDS = 10


class Refusal(BaseException):
    """Passes through a harness's own handlers."""


def in_child(work: Any) -> Outcome:
    """These harnesses disable parts of Python in the process that calls them."""
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(target=lambda: theirs.send(work()))
    child.start()
    theirs.close()
    try:
        return ours.recv() if ours.poll(70) else (False, "timeout")
    except EOFError:
        return False, "its process died"
    finally:
        child.kill()
        child.join()


def livecodebench(task: Fields, row: Fields, source: str) -> Outcome:
    from lcb_runner.evaluation.testing_util import run_test

    tests = json.loads(row["public_test_cases"])
    sample = {"inputs": [test["input"] for test in tests], "outputs": [test["output"] for test in tests]}
    sample["fn_name"] = json.loads(row["metadata"]).get("func_name")

    def work() -> Outcome:
        results, details = run_test({"input_output": json.dumps(sample)}, source)
        said = f"{details.get('error_message')} {details.get('error', '')}"
        return all(each is True for each in results), said

    return in_child(work)


def apps(task: Fields, row: Fields, source: str) -> Outcome:
    def module_from(name: str, _: str, code: str) -> ModuleType:
        module = ModuleType(name)
        exec(code, vars(module))
        return module

    # The harness makes a module with `pyext`, which does not load on Python 3.11.
    sys.modules["pyext"] = SimpleNamespace(RuntimeModule=SimpleNamespace(from_string=module_from))  # type: ignore[assignment]
    from eval import testing_util

    def call_or_stop(*arguments: Any, call: Any = testing_util.call_method) -> None:
        try:
            call(*arguments)
        except Exception as error:  # the harness would go on, and could spend 4 s on each further test
            raise Refusal(repr(error)) from None

    def work() -> Outcome:
        testing_util.call_method = call_or_stop
        with tempfile.TemporaryFile("w+") as sys.stdout:
            try:
                results = testing_util.run_test(
                    {"input_output": json.loads(row["input_output"])}, test=source
                )
            except Refusal as refusal:
                return False, str(refusal)
            sys.stdout.seek(0)
            errors = [line for line in sys.stdout if "error = " in line]
        return all(each > 0 for each in results), errors[0] if errors else "Wrong answer"

    return in_child(work)


def codecontests(task: Fields, row: Fields, source: str) -> Outcome:
    """DeepMind's tester needs its own sandbox. Only its comparison is used, as a program."""
    with tempfile.TemporaryDirectory() as folder:
        program, given, wanted = (Path(folder, name) for name in ("program.py", "given", "wanted"))
        program.write_text(source)
        for test in json.loads(row["test"]):
            try:
                ran = subprocess.run(
                    [sys.executable, program],
                    input=test["input"]["stdin"].encode(),
                    capture_output=True,
                    timeout=CODECONTESTS_SECONDS,
                )
            except subprocess.TimeoutExpired:
                return False, "timeout"
            if ran.returncode:
                return False, ran.stderr.decode(errors="replace")[-200:]
            given.write_bytes(ran.stdout)
            wanted.write_text(test["output"]["stdout"])
            if subprocess.run([task["checkout"], given, wanted]).returncode:
                return False, "Wrong answer"
    return True, ""


def humaneval(task: Fields, row: Fields, source: str) -> Outcome:
    from human_eval.execution import check_correctness

    result = check_correctness(row | {"prompt": ""}, source, 3)
    return result["passed"], result["result"]


@lru_cache(maxsize=1)
def ground_truth(row_json: str) -> tuple[str, list[Any], list[Any], list[float]]:
    from evalplus.data.mbpp import mbpp_deserialize_inputs
    from evalplus.eval._special_oracle import MBPP_OUTPUT_NOT_NONE_TASKS
    from evalplus.gen.util import trusted_exec

    row = json.loads(row_json)
    name, inputs = row["task_id"].partition("/")[0].lower(), [*row["base_input"], *row["plus_input"]]
    if name == "mbpp":
        inputs = mbpp_deserialize_inputs(row["task_id"], inputs)
    is_match = row["entry_point"] in MBPP_OUTPUT_NOT_NONE_TASKS
    code = row["prompt"] + row["canonical_solution"]
    return name, inputs, *trusted_exec(code, inputs, row["entry_point"], True, is_match)


def evalplus(task: Fields, row: Fields, source: str) -> Outcome:
    from evalplus.eval import untrusted_check

    name, inputs, answers, times = ground_truth(json.dumps(row))
    status, passes = untrusted_check(
        name, source, inputs, row["entry_point"], answers, row["atol"], times, True
    )
    at = max(0, len(passes) - 1)
    return status == "pass", f"{status} on {inputs[at]!r:.100}, for {answers[at]!r:.100}" * (status != "pass")


if __name__ == "__main__":
    task = json.loads(Path(sys.argv[1]).read_text())
    sys.path.insert(0, task["checkout"])
    sys.set_int_max_str_digits(0)
    report = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    harness = {each.__name__: each for each in (livecodebench, apps, codecontests, humaneval, evalplus)}
    for task_id, source in task["samples"]:
        passed, said = harness[task["harness"]](task, task["rows"][task_id], source)
        print(json.dumps([bool(passed), said[:300]]), file=report, flush=True)
