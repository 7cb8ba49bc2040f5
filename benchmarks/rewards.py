"""The rewards' speed beside `human-eval`, and their memory and processes over many calls.

`human-eval` gets the same code and all cores, and has no sandbox. The soak calls from 8 threads with right,
wrong, crashing, exiting and runaway code, and checks each reward.
"""

import ctypes
import json
import os
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import click

from benchmarks.contenders import Bench, Judged, write_lines
from benchmarks.rows import print_heading, print_row, ratios
from benchmarks.speed import existing, rates
from codearena_dmoj.rewards import Reward, load_problems
from judge_executors.problem import Case, Limits, Problem, Script
from problem_importers.rows import read_rows

# As a trainer's first step, from a cold start.
COLD = """
import json, sys
from codearena_dmoj.rewards import Reward, load_problems
columns = json.load(open(sys.argv[2]))
for reward in Reward(load_problems("humaneval", sys.argv[1]))(**columns):
    print(json.dumps({"verdict": "AC" if reward == 1 else "WA"}))
"""
DOUBLE = Problem(
    "double", "", (Case("assert f(2) == 4"),), "script", script=Script("f"), limits=Limits(0.05, 64 * 1024)
)
BODIES = {"return 2 * n": 1, "return n": 0, "return 1 / 0": 0, "return (": 0, "import os; os._exit(0)": 0}
RUNAWAYS = ("while True: pass", "return b'x' * 2**28", "import os; os.fork()")  # one in each batch
BATCH_SIZE = 100
READINGS = 5
PR_SET_CHILD_SUBREAPER = 36


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("humaneval", type=existing)
@click.option("--peers-python", type=existing, required=True, help="Of an environment with human-eval.")
@click.option("--count", type=click.IntRange(1), default=512, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
def speed(humaneval: Path, peers_python: Path, count: int, rounds: int) -> None:
    """The peer has no sandbox, so the completions are the canonical ones. They take turns."""
    rows = [row.fields for row in read_rows(humaneval)]
    # All differ, since a batch's equal answers are judged only once.
    samples = [
        {"task_id": row["task_id"], "completion": f"{row['canonical_solution']}    _ = {number}\n"}
        for number, row in enumerate(islice(cycle(rows), count))
    ]
    prompts = {row["task_id"]: row["prompt"] for row in rows}
    columns = {
        "task_id": [each["task_id"] for each in samples],
        "completions": [f"```python\n{prompts[each['task_id']]}{each['completion']}```" for each in samples],
    }
    reward = Reward(load_problems("humaneval", humaneval))
    reward(**{name: column[:16] for name, column in columns.items()})

    def warm() -> Judged:
        began = time.monotonic()
        lines = [{"verdict": "AC" if each == 1 else "WA"} for each in reward(**columns)]
        return Judged(time.monotonic() - began, lines)

    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        (batch := bench.folder / "batch.json").write_text(json.dumps(columns))
        files = {"samples": samples, "problems": rows}
        paths = {name: write_lines(bench.folder / f"{name}.jsonl", lines) for name, lines in files.items()}
        contenders = {
            "Reward, warm": warm,
            "Reward, whole process": lambda: bench.judged(sys.executable, "-c", COLD, humaneval, batch),
            "human-eval": bench.unsandboxed("human_eval", peers_python, **paths),
        }
        found = rates(contenders, rounds)
    print_heading()
    for name, own in found.items():
        print_row(name, own, "a second")
        if name != "human-eval":
            target = "at least 3" if name.endswith("warm") else ""
            print_row(f"{name}, against human-eval", ratios(own, found["human-eval"]), "times", target)


@main.command()
@click.option("--calls", type=click.IntRange(READINGS * BATCH_SIZE), default=20_000, show_default=True)
def soak(calls: int) -> None:
    """Each call rewards one new completion: right, wrong, crashing or exiting, and now and then a runaway."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # so an orphan stays a descendant
    reward = Reward({"double": DOUBLE})

    def call(number: int) -> None:
        is_runaway = number % BATCH_SIZE == BATCH_SIZE - 1
        body = RUNAWAYS[number % len(RUNAWAYS)] if is_runaway else list(BODIES)[number % len(BODIES)]
        reply = f"```python\ndef f(n, call={number}):\n    {body}\n```"
        if (given := reward(completions=[reply], task_id=["double"])) != [BODIES.get(body, 0)]:
            raise click.ClickException(f"{body!r} was given {given}")

    print("| Calls | Trainer, MB | Its descendants, MB | Descendants | Open files |\n" + "| --- " * 5 + "|")
    with ThreadPoolExecutor(8) as threads:
        for reading in range(1, READINGS + 1):
            for start in range((reading - 1) * calls // READINGS, reading * calls // READINGS, BATCH_SIZE):
                list(threads.map(call, range(start, start + BATCH_SIZE)))
            list(threads.map(call, range(16)))  # so that the parents which a runaway ended are back
            family = _descendants(os.getpid())
            files = sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in (os.getpid(), *family))
            memory = f"{_megabytes(os.getpid()):.1f} | {sum(map(_megabytes, family)):.1f}"
            print(f"| {reading * calls // READINGS:,} | {memory} | {len(family)} | {files} |", flush=True)


def _descendants(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for each in lists for child in each.read_text().split()]
    alive = list(filter(_megabytes, children))  # an orphan that has ended would be init's to reap
    return [*alive, *(later for child in alive for later in _descendants(child))]


def _megabytes(pid: int) -> float:
    resident = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(resident[1]) / 1024 if resident else 0


if __name__ == "__main__":
    main()
