"""A time limit for a package that states none, from how long its accepted programs take here."""

from dataclasses import replace

from judge_executors.jobs import Job
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.problem import Problem, TimeRule
from judge_executors.results import Verdict
from judge_executors.toolchains import missing_toolchain

TRIAL_SECONDS = 60


def with_measured_time_limit(problem: Problem, rule: TimeRule, pool: Pool) -> Problem:
    """Raises ValueError, with the reason, if no reference passes."""
    trial = replace(problem, limits=replace(problem.limits, cpu_seconds=TRIAL_SECONDS))
    runs = [
        pool.submit(Job(trial, each.language, each.source, stop_at_failure=True, kept_output_bytes=0))
        for each in problem.references
        if not missing_toolchain(LANGUAGES[each.language])
    ]
    results = [run.result() for run in runs]
    times = [case.cpu_ms or 0 for each in results if each.verdict is Verdict.AC for case in each.cases]
    if not times:
        fault = next((each.message for each in results if each.verdict is Verdict.IE), "")
        cause = (
            f"passes ({fault or ', '.join(str(each.verdict) for each in results)})"
            if results
            else "runs here"
        )
        raise ValueError(f"it states no time limit, and none of its accepted programs {cause}")
    return replace(problem, limits=replace(problem.limits, cpu_seconds=rule.limit_for(max(times) / 1000)))
