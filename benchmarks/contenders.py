"""CodeArena and its peers, each as a command that judges a workload and prints a line for each submission."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.commands import NOT_PASSED_ON
from judge_executors.bundle import write_bundle
from judge_executors.problem import Problem

PEERS = Path(__file__).with_name("peers")
STANDALONE = (sys.executable, "-m", "codearena_dmoj.cli.main")


class Entry(NamedTuple):
    problem: Problem
    source: str


class Judged(NamedTuple):
    seconds: float  # of the whole command
    lines: list[dict[str, Any]]


Contender = Callable[[], Judged]


def all_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0))


def write_lines(path: Path, rows: Sequence[object]) -> str:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


@dataclass
class Bench:
    """A scratch folder, with a standalone arena in it."""

    folder: Path
    cores: list[int] = field(default_factory=all_cores)
    variables: dict[str, str] = field(default_factory=dict)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def run(self, *command: object, cores: list[int] | None = None) -> tuple[float, str]:
        environment = {**os.environ, "CODEARENA_HOME": str(self.folder / "home"), **self.variables}
        environment = {name: value for name, value in environment.items() if name not in NOT_PASSED_ON}
        pinned = ["taskset", "-c", ",".join(map(str, cores or self.cores)), *map(str, command)]
        began = time.monotonic()
        ran = subprocess.run(pinned, env=environment, capture_output=True, text=True)
        if ran.returncode:
            raise RuntimeError(f"{command} failed: {ran.stderr[-3000:]}")
        return time.monotonic() - began, ran.stdout

    def judged(self, *command: object, cores: list[int] | None = None) -> Judged:
        seconds, output = self.run(*command, cores=cores)
        return Judged(seconds, [json.loads(line) for line in output.splitlines()])

    def imported(self, entries: Sequence[Entry], command: Sequence[str] = STANDALONE) -> str:
        """Gives the name of a new data set with their problems."""
        folder, dataset = self.new_folder(), f"bench{secrets.token_hex(3)}"
        for number, problem in enumerate({each.problem.task_id: each.problem for each in entries}.values()):
            write_bundle(problem, folder / str(number))
        self.run(*command, "import", "bundle", folder, "--dataset", dataset)
        return dataset

    def arena(
        self,
        dataset: str,
        entries: Sequence[Entry],
        language: str,
        command: Sequence[str] = STANDALONE,
        cores: list[int] | None = None,
    ) -> Contender:
        """Each call is a new model's, so all is judged, stored and scored anew."""
        rows = [{"task_id": problem.task_id, "solution": source} for problem, source in entries]
        samples = write_lines(self.new_folder() / "samples.jsonl", rows)
        evaluate = *command, "evaluate", samples, "--dataset", dataset, "--language", language, "--json"
        return lambda: self.judged(*evaluate, "--model", f"bench{secrets.token_hex(4)}", cores=cores)

    def from_now(self, contender: Contender) -> Contender:
        """Each call finds the arena as it is now, so that no round has those before it as rivals."""
        home, saved = self.folder / "home", self.new_folder() / "home"
        shutil.copytree(home, saved)

        def call() -> Judged:
            shutil.rmtree(home)
            shutil.copytree(saved, home)
            os.sync()  # or the command would pay for writing the copy
            return contender()

        return call

    def stock_dmoj(self, entries: Sequence[Entry], language: str) -> Contender:
        problems, submissions = self.new_folder(), []
        for number, (problem, source) in enumerate(entries):
            (folder := problems / f"p{number}").mkdir()
            for at, case in enumerate(problem.cases):
                (folder / f"{at}.in").write_text(case.input)
                (folder / f"{at}.out").write_text(case.output)
            cases = [{"in": f"{at}.in", "out": f"{at}.out"} for at in range(len(problem.cases))]
            (folder / "init.yml").write_text(json.dumps({"test_cases": cases}))
            submissions.append((folder.name, source))
        task = {"problems": str(problems), "language": language, "submissions": submissions}
        return self._peer(sys.executable, "stock_dmoj.py", task)

    def bare_forks(self, entries: Sequence[Entry]) -> Contender:
        submissions = [
            (source, [(case.input, case.output) for case in each.cases]) for each, source in entries
        ]
        return self._peer(sys.executable, "bare_forks.py", {"submissions": submissions})

    def livecodebench(self, entries: Sequence[Entry], python: Path, checkout: Path) -> Contender:
        problems = [{"input_output": json.dumps(_as_livecodebench(problem))} for problem, _ in entries]
        solutions = [[source] for _, source in entries]
        return self.unsandboxed(
            "livecodebench", python, checkout=str(checkout), problems=problems, solutions=solutions
        )

    def unsandboxed(self, peer: str, python: Path, **task: object) -> Contender:
        return self._peer(python, "unsandboxed.py", {"peer": peer, **task})

    def _peer(self, python: object, script: str, task: dict[str, Any]) -> Contender:
        path = write_lines(self.new_folder() / "task.json", [{**task, "jobs": len(self.cores)}])
        return lambda: self.judged(python, PEERS / script, path)


def _as_livecodebench(problem: Problem) -> dict[str, object]:
    inputs = [case.input for case in problem.cases]
    if problem.signature:
        inputs = ["\n".join(map(json.dumps, json.loads(arguments))) for arguments in inputs]
    name = problem.signature and problem.signature.function.name
    return {"inputs": inputs, "outputs": [case.output for case in problem.cases], "fn_name": name}
