"""What a solver is told between turns. It comes from a run of the public tests alone."""

import re
from dataclasses import dataclass, replace

from judge_executors.case_texts import texts_of
from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Case, Limits, Problem
from judge_executors.results import CaseResult, Result, Verdict
from judge_executors.shared_pool import Judging
from judge_executors.tasks import summarise

MAX_FAILURES = 3
MAX_TEXT = 1000
MAX_FEEDBACK = 8000
SCRATCH_FOLDER = re.compile(r"/\S{0,200}/codearena-\S{1,100}?/tmp\w+/")  # it differs from run to run
FAILURES = {
    Verdict.WA: "wrong answer",
    Verdict.TLE: "time limit exceeded",
    Verdict.MLE: "memory limit exceeded",
    Verdict.OLE: "output limit exceeded",
    Verdict.IR: "runtime error",
    Verdict.RTE: "runtime error",
}


@dataclass(frozen=True)
class Feedback:
    text: str
    passed: int
    total: int
    is_clean: bool  # the public tests leave nothing to mend

    def with_request(self, turns_left: int) -> str:
        """The solver's next message."""
        whole = "Reply with your whole corrected answer, which replaces the last one."
        return f"{self.text}\n\n{whole} Turns left: {turns_left}."


def feedback_on(source: str, language: str, public: Problem, pool: Pool) -> Feedback:
    """`public` is a `public_part`. Raises `JudgeFault`."""
    total = len(public.cases)
    if not total and public.task:
        return Feedback("There are no public tests.", 0, 0, is_clean=bool(source.strip()))
    tried = public if total else _only_building(public)
    result = Judging(pool, Job(tried, language, source, kept_output_bytes=MAX_TEXT + 1)).result()
    # Without examples, only a script tells more than whether it compiles: whether it loads.
    is_clean = result.verdict is Verdict.AC or bool(result.cases and not total and not public.script)
    text = SCRATCH_FOLDER.sub("", _text(public, result, is_clean))
    return Feedback(_clipped(text, MAX_FEEDBACK), result.passed if total else 0, total, is_clean)


def _only_building(public: Problem) -> Problem:
    if public.script:
        return replace(public, cases=(Case("pass"),))
    return replace(public, cases=(Case("[]"),), limits=Limits(cpu_seconds=0.1))


def _text(public: Problem, result: Result, is_clean: bool) -> str:
    if result.verdict is Verdict.NC:
        return "Your reply has no code. Put the code in a fenced block."
    if result.verdict is Verdict.CE:
        return f"Your code does not compile:\n{_clipped(result.message, 2 * MAX_TEXT)}"
    if public.task:
        return summarise(public, result).public_feedback
    if not public.cases:
        if is_clean:
            return "Your code compiles. There are no public tests."
        return f"Your code does not load: {FAILURES[result.verdict]}. {result.cases[0].stderr}".strip()
    failed = [pair for pair in zip(public.cases, result.cases, strict=True) if pair[1].verdict in FAILURES]
    failures = [_failure(public, *pair) for pair in failed[:MAX_FAILURES]]
    return "\n\n".join([f"Public tests: {result.passed}/{len(public.cases)} passed.", *failures])


def _failure(public: Problem, case: Case, result: CaseResult) -> str:
    given, expected = texts_of(public, case, result.stderr)
    label = (
        ("Call" if expected else "Test") if public.script else "Arguments" if public.signature else "Input"
    )
    shown = {
        label: _clipped(given),
        "Expected": _clipped(expected),
        "Your output": _clipped(result.output),
        "Error": result.stderr[-MAX_TEXT:].rstrip() or result.feedback,
    }
    parts = [f"{label}:\n{text}" for label, text in shown.items() if text]
    return "\n".join([f"FAILED ({FAILURES[result.verdict]})", *parts])


def _clipped(text: str, length: int = MAX_TEXT) -> str:
    return text.rstrip() if len(text) <= length else f"{text[:length]} [cut]"
