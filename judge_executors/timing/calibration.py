"""What a judge measures about itself. It keeps the result, so that calibrating adds no noise of its own."""

import hashlib
import inspect
import json
import logging
import os
import platform
import re
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from functools import cache, lru_cache, partial
from itertools import count, cycle
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple, TypeVar

from judge_executors.drivers import driver_of
from judge_executors.executors import executor_of
from judge_executors.graders import GRADERS
from judge_executors.graders.base import Grader
from judge_executors.jobs import Job
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Case, Checker, Kind, Problem
from judge_executors.results import TIME_METHOD, Verdict
from judge_executors.sandbox.prebuilt import prebuilt, rebuild
from judge_executors.sandbox.speedometer import Speedometer, cpu_ms_of, probe
from judge_executors.signature import Function, Parameter, Signature
from judge_executors.toolchains import find_program

REFERENCE_MS = 0.045  # the workload on the judge in whose milliseconds all times are given
# A shared core can be hindered for seconds on end, but for brief moments. So look often, and on every core.
SPEED_SECONDS, PAUSE_SECONDS, SAMPLES_A_VISIT = 3, 0.0005, 10
RECURRENCES, CLOSE = 5, 1.03
FASTER = 0.88  # a probe this quick shows that what the judge took for its full speed was not
MAX_RECALIBRATIONS = 3  # in a process, as a core may be quick only while it is kept busy
START_UP_SAMPLES = 7
# A JIT goes on compiling the driver while the first cases run, so start-up is that of a usual suite.
USUAL_CASES, FURTHER_CASES, LEAST_CALL_MS = 20, 500, 1e-6
DOES_NOTHING = Signature(Function("keep", (Parameter("nums", "array<int>"),), "void"), answer_parameter=0)

logger = logging.getLogger(__name__)
_recalibrations = count()


def _processor() -> str:
    with suppress(OSError), open("/proc/cpuinfo") as lines:
        return "".join(re.findall(r"(?m)^(?:model|cpu family|CPU part).*", lines.read(1000)))
    return ""


# Machines may share a home folder, and a virtual one may be moved.
MACHINE = [platform.node(), _processor(), sys.version, inspect.getsource(probe)]


class Speed(NamedTuple):
    probe_ms: float  # at full speed
    scale: float  # turns this judge's milliseconds into the reference judge's


class StartUp(NamedTuple):
    ms: float  # what the clock shows for one launch of a solution that does nothing
    probe_ms: float  # meanwhile
    call_ms: float = LEAST_CALL_MS  # what each case beyond the usual number adds, for the driver's work

    def ms_for(self, case_count: int) -> float:
        return self.ms + self.call_ms * max(0, case_count - USUAL_CASES)


Figures = TypeVar("Figures", Speed, StartUp)


def judge_speed() -> Speed:
    """Read anew every second, as any process of the judge may have mended it."""
    return _speed_in(int(time.monotonic()))


@lru_cache(1)
def _speed_in(second: int) -> Speed:
    return _figures(Speed, _speed())


@cache
def start_up(language: str, kind: Kind) -> StartUp:
    return _figures(StartUp, _START_UPS[language, kind == "stdio"]())


def recalibrate_if_faster(probes_ms: Sequence[float]) -> bool:
    """Says whether that changed the judge's speed so much that its earlier times are wrong."""
    before = judge_speed()
    is_faster = len(probes_ms) >= RECURRENCES and quickest_recurring(probes_ms) < FASTER * before.probe_ms
    if not is_faster or next(_recalibrations) >= MAX_RECALIBRATIONS:
        return False
    with suppress(RuntimeError):  # then the figures that it has must do
        rebuild(_speed())
    _speed_in.cache_clear()
    if has_changed := judge_speed().probe_ms < FASTER * before.probe_ms:
        logger.warning("This judge was calibrated while it was slowed down, so it has calibrated again.")
    return has_changed


def _figures(kind: type[Figures], folder: Path) -> Figures:
    if not (figures := _stored(kind, folder)):
        rebuild(folder)
    if not (figures := figures or _stored(kind, folder)):
        raise RuntimeError(f"{folder} cannot be read")
    return figures


def _stored(kind: type[Figures], folder: Path) -> Figures | None:
    with suppress(OSError, ValueError, TypeError):
        figures = kind(*json.loads((folder / "figures.json").read_text()))
        return figures if min(figures) > 0 else None
    return None


def _store(figures: Speed | StartUp, folder: Path) -> None:
    (folder / "new.json").write_text(json.dumps(figures))
    (folder / "new.json").replace(folder / "figures.json")


@prebuilt(programs=[], texts=MACHINE)
def _speed(folder: Path) -> None:
    # Bound by the interpreter, by a chain of arithmetic, and by arithmetic side by side.
    chain = partial(hashlib.md5, bytes(60_000), usedforsecurity=False)
    workload = probe, chain, partial(hashlib.blake2b, bytes(30_000))
    best = [quickest_recurring(part) for part in zip(*_on_every_core(workload), strict=True)]
    earlier = _stored(Speed, folder)
    if not earlier or best[0] < FASTER * earlier.probe_ms:
        _store(Speed(best[0], REFERENCE_MS / geometric_mean(best)), folder)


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

    @prebuilt(programs=programs, texts=[*MACHINE, TIME_METHOD, language, str(is_stdio)])
    def launching(folder: Path) -> None:
        job = _echo(language) if is_stdio else _empty_function(language)
        with closing(GRADERS[job.problem.kind](job)) as grader:
            grader.program.speedometer = speedometer = Speedometer()
            longer = grader.on([*job.problem.cases, *[Case("[[0]]", "[0]")] * FURTHER_CASES])
            pairs = [(_ms(grader), 0 if is_stdio else _ms(longer)) for _ in range(START_UP_SAMPLES)]
        call_ms = max(LEAST_CALL_MS, median(long - usual for usual, long in pairs) / FURTHER_CASES)
        _store(StartUp(median(usual for usual, _ in pairs), speedometer.probe_ms, call_ms), folder)

    return launching


def _ms(grader: Grader) -> float:
    last = list(grader.results())[-1]
    if last.verdict is not Verdict.AC:
        raise RuntimeError(f"a solution that does nothing fails: {last}")
    return last.cpu_ms or 0


def _echo(language: str) -> Job:
    return Job(
        Problem("", "", (Case("1\n", "1\n"),)), language, executor_of(LANGUAGES[language]).test_program
    )


def _empty_function(language: str) -> Job:
    nums = json.dumps(list(range(100)))
    cases = (Case(f"[{nums}]", nums),) * USUAL_CASES
    problem = Problem("", "", cases, "function", Checker("values"), signature=DOES_NOTHING)
    body = "pass" if language == "python" else ""
    return Job(problem, language, driver_of(language).starter_code(DOES_NOTHING) + body)


_START_UPS = {
    (name, is_stdio): _start_up_of(name, is_stdio) for name in LANGUAGES for is_stdio in (True, False)
}
