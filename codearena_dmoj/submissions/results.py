"""A result as the columns of a submission."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.models import Submission, TimeState, Transcript
from codearena_dmoj.submissions.failures import Answer, failure_of
from judge_executors.problem import Problem
from judge_executors.results import IT_SAID, CaseResult, Result, Timing, Verdict

MAX_MESSAGE_LENGTH = 20_000
MAX_JUDGE_LENGTH = 64

NO_FAILURE: dict[str, Any] = {
    **dict.fromkeys(["failure", "exception", "failure_message", "failure_evidence"], ""),
    "failure_case": None,
}
NO_RESULT: dict[str, Any] = {
    **dict.fromkeys(["verdict", "is_solved", "passed", "passed_in_a_row", "total", "partial_score"]),
    **{"jury_message": "", "runtime": ""},
    **dict.fromkeys(["cpu_ms", "wall_ms", "memory_kb", "growth"]),
    **{"message": "", "cases": [], "examples": [], "judge": "", "time_method": "", "time_state": ""},
    **NO_FAILURE,
}


def result_columns(result: Result, case_count: int, judge: str) -> dict[str, Any]:
    """`case_count` is the problem's, for results such as CE in which no case ran."""
    message, _, jury_message = (
        result.message.partition(IT_SAID) if result.verdict is Verdict.IE else (result.message, "", "")
    )
    return {
        "verdict": result.verdict.value,
        "is_solved": result.verdict is Verdict.AC,
        "passed": result.passed,
        "passed_in_a_row": len(list(takewhile(lambda case: case.verdict is Verdict.AC, result.cases))),
        "total": len(result.cases) or case_count,
        "cpu_ms": result.cpu_ms,
        **timing_columns(result.timing, judge),
        "wall_ms": result.wall_ms,
        "memory_kb": result.memory_kb,
        "partial_score": result.partial_score,
        "runtime": result.runtime,
        "message": storable_text(message[:MAX_MESSAGE_LENGTH]),
        "jury_message": storable_text(jury_message[:MAX_MESSAGE_LENGTH]),
        "cases": list(map(_case_fields, result.cases)),
        "examples": list(map(_case_fields, result.examples)),
    }


def _case_fields(case: CaseResult) -> dict[str, Any]:
    # Most fields of most cases are empty, and a study has millions of cases.
    return {
        name: storable_text(value) if type(value) is str else value
        for name, value in vars(case).items()
        if value
    }


def case_result(fields: dict[str, Any]) -> CaseResult:
    """From the form in which a submission stores it."""
    return replace(CaseResult(**fields), verdict=Verdict(fields["verdict"]))


def timing_columns(timing: Timing | None, judge: str) -> dict[str, Any]:
    return {
        "judge": judge[:MAX_JUDGE_LENGTH],
        "time_method": timing.method if timing else "",
        "time_state": TimeState.ROUGH if timing and not timing.is_final else TimeState.FINAL,
        "growth": list(map(vars, timing.growth)) if timing and timing.growth else None,
        **({"cpu_ms": timing.ms} if timing else {}),
    }


def failure_columns(result: Result, submission: Submission, bundle: Problem | None) -> dict[str, Any]:
    if result.verdict is Verdict.AC:
        return NO_FAILURE
    is_truncated = (
        bool(submission.pk) and Transcript.objects.filter(pk=submission.pk, is_truncated=True).exists()
    )
    failure = failure_of(result, Answer(submission.language, submission.source, bundle, is_truncated))
    return {
        "failure": failure.name,
        "exception": failure.exception,
        "failure_case": failure.case,
        "failure_message": storable_text(failure.message),
        "failure_evidence": storable_text(failure.evidence),
    }
