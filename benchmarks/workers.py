"""Two Celery workers against one, and what their coordinator spends on a job.

python -m benchmarks.workers

It starts a PostgreSQL and a Redis of its own. Each worker judges one job at a time on a core of its own,
and the coordinator is the whole command `evaluate`. With only two cores, it and the two servers take their
share from the second worker. The samples differ, and are wrong, so that none is shared or timed again.
The figures leave out what the command takes for a single sample, which is mostly its start.
"""

import json
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks.commands import Home, Usage, rounds_option
from benchmarks.made_up_files import write_lines, write_problems
from benchmarks.rows import print_heading, print_row, ratios
from tests.services import running_postgres, running_redis

PROBLEMS = 20
# The milliseconds of CPU time that a sample takes on a case, and how many samples there are.
WORK = {"quick jobs": (0, 1500), "slow jobs": (200, 100)}
BUSY = """import time
end = time.process_time() + {seconds}
while time.process_time() < end: pass
print(-{number})"""


class Fleet:
    def __init__(self, scratch: Path, variables: dict[str, str]) -> None:
        self.scratch, self.variables, self.runs = scratch, variables, 0
        self.coordinator = Home(scratch / "coordinator", variables=variables)
        self.coordinator.run("import", "apps", write_problems(scratch / "problems.jsonl", PROBLEMS))

    def evaluate(self, workers: int, milliseconds: int, count: int) -> Usage:
        self.runs += 1
        samples = (
            {
                "task_id": n % PROBLEMS,
                "solution": BUSY.format(seconds=milliseconds / 1000, number=self.runs * 10**6 + n),
            }
            for n in range(count)
        )
        command = (
            "evaluate",
            write_lines(self.scratch / "samples.jsonl", samples),
            "--model",
            self.runs,
            "--json",
        )
        cores = sorted(os.sched_getaffinity(0))
        with ExitStack() as started:
            for core in cores[:workers]:
                home = Home(self.scratch / f"worker-{core}", variables=self.variables)
                os.sched_setaffinity(0, {core})  # which the worker inherits
                try:
                    started.enter_context(
                        home.running("worker", "--jobs=1", "--language=python", ready="at once")
                    )
                finally:
                    os.sched_setaffinity(0, cores)
            used = self.coordinator.run(*command)
        if [json.loads(line)["verdict"] for line in used.output.splitlines()] != ["WA"] * count:
            raise click.ClickException("Some verdict is wrong.")
        return used


@click.command(help=__doc__)
@rounds_option(2)
def main(rounds: int) -> None:
    if len(os.sched_getaffinity(0)) < 2:
        raise click.ClickException("It needs two cores.")
    with running_postgres() as postgres, running_redis() as redis, tempfile.TemporaryDirectory() as scratch:
        variables = {"CODEARENA_DATABASE_URL": postgres.new_database(), "CODEARENA_BROKER_URL": redis.url}
        fleet = Fleet(Path(scratch), variables)
        fleet.evaluate(2, 0, PROBLEMS)  # the workers fill their caches
        start = min((fleet.evaluate(1, 0, 1) for _ in range(3)), key=lambda used: used.cpu_seconds)
        print_heading()
        for name, (milliseconds, count) in WORK.items():
            turns = [
                [fleet.evaluate(workers, milliseconds, count) for workers in (1, 2)] for _ in range(rounds)
            ]
            one, two = (
                [(count - 1) / (used.seconds - start.seconds) for used in own]
                for own in zip(*turns, strict=True)
            )
            print_row(f"One worker, {name}", one, "a second")
            print_row(f"Two workers, {name}", ratios(two, one), "times", "at least 1.8")
            if not milliseconds:
                costs = [(used.cpu_seconds - start.cpu_seconds) / (count - 1) for _, used in turns]
                print_row("The coordinator's CPU time for a job", [1000 * cost for cost in costs], "ms")
                limits = [1 / (cost * rate) for cost, rate in zip(costs, one, strict=True)]
                print_row("Such workers that would fill its one core", limits, "workers")


if __name__ == "__main__":
    main()
