"""From an accepted solution's runs to its time for points."""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import starmap
from statistics import fmean
from typing import NamedTuple

from judge_executors.graders import GRADERS, judge
from judge_executors.graders.base import Grader
from judge_executors.jobs import Job
from judge_executors.problem import Workload
from judge_executors.results import (
    TIME_METHOD,
    CaseResult,
    ProblemFault,
    Result,
    Timing,
    Verdict,
    WorkloadTime,
)
from judge_executors.sandbox.speedometer import Onlooker, Speedometer
from judge_executors.timing.calibration import judge_speed, recalibrate_if_faster, start_up
from judge_executors.timing.estimate import PYTHON_RESPONSE, USUAL_RESPONSE, Estimate, Reading, estimate
from judge_executors.workloads import MAX_WORKLOAD_MS

LEAST_MS = 0.1
# Below either, no error can pass the default tolerance.
SMALL_MS, SMALL_SHARE = 2, 0.05
# Start-up varies, and that must not add up over many launches. So each is allowed more than the usual.
START_UP_FACTOR, START_UP_EXTRA_MS = 1.5, 1
WATCHED_SHARE = 0.7  # of a run, for the speed that an onlooker saw to stand for all of it
MAX_RUNS = 64
BUDGET_MS = 15_000  # of CPU time, so that a loaded machine gets as many runs as an idle one
# A solution that mostly waits, or a task with its pytest, uses little of that. Load stays within the ratio.
WAITING_BUDGET_MS, MAX_WALL_PER_CPU = 10_000, 5
MAX_SLOWNESS = 2  # a workload gets time enough to reach its cap on a core this slow

logger = logging.getLogger(__name__)


class _Run(NamedTuple):
    """Results of launches that all passed."""

    cases: Sequence[CaseResult]
    workloads: dict[int, list[CaseResult]]  # by their places. One that got no right answer is missing
    probe_ms: float  # meanwhile

    @property
    def parts(self) -> list[Sequence[CaseResult]]:
        return [self.cases, *self.workloads.values()]

    @property
    def cpu_ms(self) -> float:
        return sum(case.cpu_ms or 0 for part in self.parts for case in part)


def judge_and_time(job: Job) -> Result:
    return judge(job, rough_timing)


def retime(job: Job) -> Result:
    """Only its `timing` means anything."""
    with closing(GRADERS[job.problem.kind](job)) as grader:
        return Result(Verdict.AC, timing=stable_timing(grader))


def rough_timing(grader: Grader, results: Sequence[CaseResult]) -> Timing | None:
    """From the run that gave the verdict, and one of the workloads. A long one at full speed is final.

    None if this judge cannot calibrate: that spoils no verdict.
    """
    try:
        _, usual = judge_speed(), start_up(grader.job.language, grader.problem.kind)
    except (OSError, RuntimeError) as error:
        _log_once(f"This judge cannot calibrate, so it gives no times for points: {error}")
        return None
    timed = [
        result for case, result in zip(grader.problem.cases, results, strict=True) if case.has_time_limit
    ]
    onlooker = grader.program.speedometer or Onlooker()
    workloads = _passed_workloads(grader, onlooker)
    run = _Run(timed, workloads, onlooker.probe_ms if onlooker.samples_ms else usual.probe_ms)
    is_watched = 1000 * onlooker.every_seconds * len(onlooker.samples_ms) > WATCHED_SHARE * run.cpu_ms
    if is_watched and (found := _estimate(grader, [run])).is_stable_for(found.ms):
        return _timing(grader, [run], found.ms)
    # A few samples may be slow by chance, and a larger allowance for start-up would hide real work.
    run = run._replace(probe_ms=min(run.probe_ms, usual.probe_ms))
    measured_ms = sum(_parts_ms(grader, run))
    timing = _timing(grader, [run], measured_ms)
    return replace(timing, is_final=measured_ms < max(SMALL_MS, SMALL_SHARE * timing.ms))


def stable_timing(grader: Grader, give_up_seconds: float = math.inf) -> Timing | None:
    """Runs the solution again until the figure is stable. None if not one run passes in time."""
    began = time.monotonic()
    deadline = began + give_up_seconds
    runs: list[_Run] = []
    timing, follows_recalibration = None, False
    while len(runs) < MAX_RUNS:
        speedometer = Speedometer()
        if not (run := _rerun(grader, speedometer, runs[0] if runs else None, deadline)):
            break
        runs.append(run)
        follows_recalibration |= recalibrate_if_faster(speedometer.samples_ms)
        found = _estimate(grader, runs)
        timing = replace(_timing(grader, runs, found.ms), follows_recalibration=follows_recalibration)
        ms_a_run = fmean(each.cpu_ms for each in runs)
        wall_ms_a_run = 1000 * (time.monotonic() - began) / len(runs)
        if found.is_stable_for(timing.ms) or not is_within_budget(len(runs) + 1, ms_a_run, wall_ms_a_run):
            break
    return timing


def is_within_budget(runs: int, cpu_ms_a_run: float, wall_ms_a_run: float) -> bool:
    if wall_ms_a_run > MAX_WALL_PER_CPU * cpu_ms_a_run:
        return runs * wall_ms_a_run <= WAITING_BUDGET_MS
    return runs * cpu_ms_a_run <= BUDGET_MS


@cache
def _log_once(fault: str) -> None:
    logger.error(fault)


def _rerun(grader: Grader, speedometer: Speedometer, first: _Run | None, deadline: float) -> _Run | None:
    """Only what passed in the first is run again, and it must pass again."""
    timed = [case for case in grader.problem.cases if case.has_time_limit]
    grader.program.speedometer = speedometer
    cases = []
    for case in grader.on(timed).results() if timed else ():
        if case.verdict is not Verdict.AC or time.monotonic() > deadline:
            return None
        cases.append(case)
    workloads = _passed_workloads(grader, speedometer, first)
    if (first and workloads.keys() != first.workloads.keys()) or not speedometer.samples_ms:
        return None
    return _Run(cases, workloads, speedometer.probe_ms)


def _passed_workloads(
    grader: Grader, speedometer: Speedometer, first: _Run | None = None
) -> dict[int, list[CaseResult]]:
    passed = {}
    for at, workload in enumerate(grader.problem.workloads):
        if not first or at in first.workloads:
            results = _workload_results(grader, workload, speedometer)
            verdicts = {result.verdict for result in results}
            if verdicts == {Verdict.AC}:
                passed[at] = results
            elif verdicts & {Verdict.TLE, Verdict.MLE}:  # so would the larger ones be
                break
    return passed


def _workload_results(grader: Grader, workload: Workload, speedometer: Speedometer) -> list[CaseResult]:
    runner = grader.for_workloads()
    runner.program.speedometer = speedometer
    usual_ms = start_up(grader.job.language, grader.problem.kind).ms
    limit_ms = MAX_SLOWNESS * (MAX_WORKLOAD_MS / judge_speed().scale + START_UP_FACTOR * usual_ms)
    try:
        return list(runner.on(workload.cases, cpu_seconds=limit_ms / 1000).results())
    except ProblemFault:  # of its checker, which must not cost the verdict
        return []


def _estimate(grader: Grader, runs: Sequence[_Run]) -> Estimate:
    response = PYTHON_RESPONSE if grader.job.language == "python" else USUAL_RESPONSE
    return estimate([_reading(grader, each) for each in runs], response)


def _reading(grader: Grader, run: _Run) -> Reading:
    return Reading(max(LEAST_MS, sum(_parts_ms(grader, run))), run.probe_ms / judge_speed().probe_ms)


def _parts_ms(grader: Grader, run: _Run) -> list[float]:
    """Less start-up, and on the reference judge."""
    usual, scale = start_up(grader.job.language, grader.problem.kind), judge_speed().scale
    slower = run.probe_ms / usual.probe_ms

    def own_ms(cpu_ms: float, case_count: int) -> float:
        allowed_ms = START_UP_FACTOR * usual.ms_for(case_count) + START_UP_EXTRA_MS
        return max(0, cpu_ms - allowed_ms * slower**USUAL_RESPONSE)

    return [scale * sum(starmap(own_ms, _launches(part))) for part in run.parts]


def _launches(cases: Sequence[CaseResult]) -> Iterator[tuple[float, int]]:
    """The time of each, which is with its last case, and its number of cases."""
    start = 0
    for end, case in enumerate(cases, 1):
        if case.cpu_ms is not None:
            yield case.cpu_ms, end - start
            start = end


def _timing(grader: Grader, runs: Sequence[_Run], measured_ms: float) -> Timing:
    """`measured_ms` is for all parts together, and each gets its share."""
    sums = [sum(part) for part in zip(*(_parts_ms(grader, run) for run in runs), strict=True)]
    cases_ms, *workloads_ms = (measured_ms * ms / (sum(sums) or 1) for ms in sums)
    passed = dict(zip(runs[0].workloads, workloads_ms, strict=True))
    growth = []
    for at, workload in enumerate(grader.problem.workloads):
        if passed.get(at, math.inf) < MAX_WORKLOAD_MS:
            memory_kb = max(case.memory_kb for case in runs[0].workloads[at])
            growth.append(WorkloadTime(workload.size, round(passed[at], 3), memory_kb))
        else:
            growth.append(WorkloadTime(workload.size))
    ms = cases_ms + sum(MAX_WORKLOAD_MS if each.ms is None else each.ms for each in growth)
    return Timing(round(max(LEAST_MS, ms), 3), TIME_METHOD, is_final=True, growth=tuple(growth))
