"""What a judge measures about itself. It does so once, so that calibrating adds no noise of its own."""

import hashlib
import inspect
import json
import os
import platform
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import cache, partial
from itertools import cycle
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

from judge_executors.drivers import driver_of
from judge_executors.executors import executor_of
from judge_executors.graders import GRADERS
from judge_executors.jobs import Job
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Case, Checker, Kind, Problem
from judge_executors.results import Verdict
from judge_executors.sandbox.prebuilt import prebuilt
from judge_executors.sandbox.speedometer import Speedometer, cpu_ms_of, probe
from judge_executors.signature import Function, Parameter, Signature
from judge_executors.toolchains import find_program

REFERENCE_MS = 0.045  # the workload on the judge in whose milliseconds all times are given
# A shared core can be hindered for seconds on end, but for brief moments. So look often, and on every core.
SPEED_SECONDS, PAUSE_SECONDS, SAMPLES_A_VISIT = 3, 0.0005, 10
RECURRENCES, CLOSE = 5, 1.03
START_UP_SAMPLES = 7
DOES_NOTHING = Signature(Function("keep", (Parameter("nums", "array<int>"),), "void"), answer_parameter=0)
# Machines may share a home folder.
MACHINE = [platform.node(), sys.version, inspect.getsource(probe)]


class Speed(NamedTuple):
    probe_ms: float  # at full speed
    scale: float  # turns this judge's milliseconds into the reference judge's


class StartUp(NamedTuple):
    ms: float  # what the clock shows for one launch of a solution that does nothing
    probe_ms: float  # meanwhile


@cache
def judge_speed() -> Speed:
    return Speed(*json.loads((_speed() / "speed.json").read_text()))


@cache
def start_up(language: str, kind: Kind) -> StartUp:
    return StartUp(*json.loads((_START_UPS[language, kind == "stdio"]() / "start-up.json").read_text()))


@prebuilt(programs=[], texts=MACHINE)
def _speed(folder: Path) -> None:
    # Bound by the interpreter, by a chain of arithmetic, and by arithmetic side by side.
    chain = partial(hashlib.md5, bytes(60_000), usedforsecurity=False)
    workload = probe, chain, partial(hashlib.blake2b, bytes(30_000))
    best = [quickest_recurring(part) for part in zip(*_on_every_core(workload), strict=True)]
    (folder / "speed.json").write_text(json.dumps(Speed(best[0], REFERENCE_MS / geometric_mean(best))))


def _on_every_core(workload: Iterable[Callable[[], object]]) -> list[list[float]]:
    allowed, end = os.sched_getaffinity(0), time.monotonic() + SPEED_SECONDS
    cores, samples = cycle(allowed), []
    try:
        while time.monotonic() < end:
            os.sched_setaffinity(0, {next(cores)})
            for _ in range(SAMPLES_A_VISIT):
                samples.append([cpu_ms_of(part) for part in workload])
                time.sleep(PAUSE_SECONDS)
    finally:
        os.sched_setaffinity(0, allowed)
    return samples


def quickest_recurring(times: Iterable[float]) -> float:
    """Only a core's full speed is the same each time. A lone quicker time is a slip of the clock."""
    ordered = sorted(times)
    runs = zip(ordered, ordered[RECURRENCES - 1 :], strict=False)
    return next((last for first, last in runs if last < first * CLOSE), median(ordered))


def _start_up_of(language: str, is_stdio: bool) -> Callable[[], Path]:
    programs = [find_program(name) for name in LANGUAGES[language].programs]

    @prebuilt(programs=programs, texts=[*MACHINE, language, str(is_stdio)])
    def launching(folder: Path) -> None:
        job = _echo(language) if is_stdio else _empty_function(language)
        with closing(GRADERS[job.problem.kind](job)) as grader:
            grader.program.speedometer = speedometer = Speedometer()
            launches = [list(grader.results())[-1] for _ in range(START_UP_SAMPLES)]
        if any(launch.verdict is not Verdict.AC for launch in launches):
            raise RuntimeError(f"a solution that does nothing fails: {launches}")
        ms = median(launch.cpu_ms or 0 for launch in launches)
        (folder / "start-up.json").write_text(json.dumps(StartUp(ms, speedometer.probe_ms)))

    return launching


def _echo(language: str) -> Job:
    return Job(
        Problem("", "", (Case("1\n", "1\n"),)), language, executor_of(LANGUAGES[language]).test_program
    )


def _empty_function(language: str) -> Job:
    # A suite of the usual size, since a JIT goes on compiling the driver while the first cases run.
    nums = json.dumps(list(range(100)))
    cases = (Case(f"[{nums}]", nums),) * 20
    problem = Problem("", "", cases, "function", Checker("values"), signature=DOES_NOTHING)
    body = "pass" if language == "python" else ""
    return Job(problem, language, driver_of(language).starter_code(DOES_NOTHING) + body)


_START_UPS = {
    (name, is_stdio): _start_up_of(name, is_stdio) for name in LANGUAGES for is_stdio in (True, False)
}
