"""Graders take a submission through a problem's cases. There is one for each kind of problem."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from dmoj.error import CompileError

from judge_executors.drivers import why_not_offered
from judge_executors.graders.base import Grader
from judge_executors.graders.function import FunctionGrader
from judge_executors.graders.script import ScriptGrader
from judge_executors.graders.self_test import self_test_failure
from judge_executors.graders.stdio import StdioGrader
from judge_executors.graders.task import TaskGrader
from judge_executors.groups import partial_score
from judge_executors.jobs import Job
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Kind
from judge_executors.results import CaseResult, ProblemFault, Result, Timing, Verdict
from judge_executors.toolchains import missing_toolchain

Timer = Callable[[Grader, Sequence[CaseResult]], Timing | None]

GRADERS: dict[Kind, type[Grader]] = {
    "stdio": StdioGrader,
    "function": FunctionGrader,
    "script": ScriptGrader,
    "task": TaskGrader,
}

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")


def judge(job: Job, timer: Timer | None = None) -> Result:
    """The timer is asked about an accepted solution, while that is still compiled."""
    if cause := missing_toolchain(LANGUAGES[job.language]):
        return Result(Verdict.IE, message=cause)
    if cause := why_not_offered(job.problem, job.language):
        return Result(Verdict.IE, message=cause)
    if not job.source.strip():
        return Result(Verdict.NC)
    result = _graded(job, timer)
    # A broken toolchain fails every submission in the same way. That is no fault of the code.
    if not result.passed and result.verdict is not Verdict.WA and (cause := self_test_failure(job.language)):
        return Result(Verdict.IE, message=cause)
    return result


def _graded(job: Job, timer: Timer | None) -> Result:
    try:
        grader = GRADERS[job.problem.kind](job)
    except CompileError as error:
        return Result(Verdict.CE, message=COLOUR_CODE.sub("", error.message).replace("\r\n", "\n"))
    try:
        cases = list(grader.results())
        result = replace(Result.of_cases(cases), partial_score=partial_score(job.problem, cases))
        if job.tries_examples and result.verdict is not Verdict.AC:
            return replace(result, examples=grader.example_results(result.cases))
        if timer and result.verdict is Verdict.AC:
            return replace(result, timing=timer(grader, result.cases))
        return result
    except ProblemFault as fault:
        return Result(Verdict.IE, message=str(fault))
    finally:
        grader.close()
