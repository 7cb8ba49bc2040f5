"""From an accepted solution's runs to its time for points."""

import logging
import math
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache

from judge_executors.graders import GRADERS, judge
from judge_executors.graders.base import Grader
from judge_executors.jobs import Job
from judge_executors.results import TIME_METHOD, CaseResult, Result, Timing, Verdict
from judge_executors.sandbox.prebuilt import CACHE
from judge_executors.sandbox.speedometer import Speedometer
from judge_executors.timing.calibration import judge_speed, start_up
from judge_executors.timing.estimate import LEAST_RUNS, PYTHON_RESPONSE, USUAL_RESPONSE, Reading, estimate

LEAST_MS = 0.1
SMALL_MS = 4  # below it, even a run at half speed is within the default tolerance
# Start-up varies, and that must not add up over many launches. So each is allowed more than the usual.
START_UP_FACTOR, START_UP_EXTRA_MS = 1.5, 1
WANTED_ERROR_SHARE, WANTED_ERROR_MS = 0.01, 0.25
MAX_RUNS = 64
ENOUGH_MS = 1500  # of all runs together: a long run evens out the noise within itself
BUDGET_SECONDS = 10
LEAST_SLOWNESS = 0.8  # below it, what the judge took for its full speed was not
# Mending it unasked would put earlier and later times on different scales.
MISCALIBRATED = (
    "This judge is faster now than when it was calibrated, so its times are too long. "
    f"Stop it, delete {CACHE}/calibration-*, and rejudge what it has accepted."
)

logger = logging.getLogger(__name__)


def judge_and_time(job: Job) -> Result:
    result = judge(job)
    return replace(result, timing=rough_timing(job, result.cases)) if result.verdict is Verdict.AC else result


def retime(job: Job) -> Result:
    """Only its `timing` means anything."""
    with closing(GRADERS[job.problem.kind](job)) as grader:
        return Result(Verdict.AC, timing=stable_timing(grader))


def rough_timing(job: Job, cases: Sequence[CaseResult]) -> Timing | None:
    """From the run that gave the verdict. None if this judge cannot calibrate: that spoils no verdict."""
    try:
        ms = _own_ms(job, cases)
    except (OSError, RuntimeError) as error:
        _log_once(f"This judge cannot calibrate, so it gives no times for points: {error}")
        return None
    return Timing(round(ms, 3), TIME_METHOD, is_final=ms < SMALL_MS)


def stable_timing(grader: Grader, give_up_seconds: float = math.inf) -> Timing | None:
    """Runs the solution again until the figure is stable. None if not one run passes in time."""
    began = time.monotonic()
    readings: list[Reading] = []
    response = PYTHON_RESPONSE if grader.job.language == "python" else USUAL_RESPONSE
    while len(readings) < MAX_RUNS and (reading := _reading(grader, began + give_up_seconds)):
        readings.append(reading)
        if reading.slowness < LEAST_SLOWNESS:
            _log_once(MISCALIBRATED)
        ms, error_ms = estimate(readings, response)
        is_enough = len(readings) >= LEAST_RUNS and len(readings) * ms >= ENOUGH_MS
        is_stable = is_enough or error_ms <= max(WANTED_ERROR_SHARE * ms, WANTED_ERROR_MS)
        seconds_a_run = (time.monotonic() - began) / len(readings)
        if is_stable or seconds_a_run * (len(readings) + 1) > BUDGET_SECONDS:
            break
    return Timing(round(ms, 3), TIME_METHOD, is_final=True) if readings else None


@cache
def _log_once(fault: str) -> None:
    logger.error(fault)


def _reading(grader: Grader, deadline: float) -> Reading | None:
    grader.program.speedometer = speedometer = Speedometer()
    cases = []
    for case in grader.results():
        if case.verdict is not Verdict.AC or time.monotonic() > deadline:
            return None
        cases.append(case)
    probe_ms = speedometer.probe_ms
    return Reading(_own_ms(grader.job, cases, probe_ms), probe_ms / judge_speed().probe_ms)


def _own_ms(job: Job, cases: Sequence[CaseResult], probe_ms: float | None = None) -> float:
    usual = start_up(job.language, job.problem.kind)
    slower = (probe_ms or usual.probe_ms) / usual.probe_ms
    allowed_ms = (START_UP_FACTOR * usual.ms + START_UP_EXTRA_MS) * slower**USUAL_RESPONSE
    own_ms = sum(max(0, case.cpu_ms - allowed_ms) for case in cases if case.cpu_ms)
    return max(LEAST_MS, own_ms * judge_speed().scale)
