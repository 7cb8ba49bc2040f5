"""Files graded by pytest tests. Hidden tests get a run of their own, whose text is kept only on request."""

import json
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from dmoj.error import CompileError

from judge_executors.executors.python_task import compiled_task
from judge_executors.graders.base import Grader, as_text, of_launch
from judge_executors.problem import Case, Limits
from judge_executors.results import CaseResult, ProblemFault, Verdict
from judge_executors.sandbox.confined import Confined
from judge_executors.sandbox.supervisor import Launch, run, run_with_tests
from judge_executors.tasks.files import submitted_files

MAX_TEXT = 2000


class _Report(NamedTuple):
    """Written where the submission runs, so only the secret proves anything."""

    test: str
    secret: str
    is_loaded: bool
    is_deadlock: bool
    milliseconds: float
    output: str
    error: str


def _parsed(line: bytes) -> _Report:
    """Raises ValueError or TypeError. Checked by hand, since pydantic would slow each worker's start."""
    report = _Report(**json.loads(line))
    kinds: list[Any] = [str, str, bool, bool, (int, float), str, str]
    is_sound = all(map(isinstance, report, kinds)) and 0 <= report.milliseconds < 10**9
    if not is_sound or max(len(report.output), len(report.error)) > MAX_TEXT:
        raise ValueError("not a report")
    (report.output + report.error).encode()  # JSON can carry half of a surrogate pair
    return report


class TaskGrader(Grader):
    runs_examples_apart = True

    def build(self) -> Confined:
        assert self.problem.task
        self._task = self.problem.task
        try:
            files = submitted_files(self._task.starter, self.job.source)
            contents = {path: text.encode() for path, text in files.items()}
        except ValueError as error:
            raise CompileError(f"The submission cannot be read: {error}.") from None
        return compiled_task(contents, self._task.shares_process)

    def results_until_stopped(self) -> Iterator[CaseResult]:
        public = [case for case in self.problem.cases if self._task.is_public(case)]
        results = self._launch("public", public, self._task.public)
        yield from results
        verdicts = {result.verdict for result in results}
        if Verdict.TLE in verdicts or (self.job.stop_at_failure and verdicts - {Verdict.AC}):
            return
        yield from [CaseResult(Verdict.SC)] * (len(public) - len(results))

        hidden = self.problem.cases[len(public) :]
        results = self._launch("hidden", hidden, self._task.public | self._task.hidden)
        for case, result in zip(hidden, results, strict=False):
            yield result if self.job.shows_hidden_tests else self._without_text(case, result)

    def _launch(self, name: str, cases: Sequence[Case], files: dict[str, str]) -> list[CaseResult]:
        if not cases:
            return []
        proofs = {case.input: secrets.token_hex(16) for case in cases}
        ran, reports = _run_tests(
            self.program, name, files, proofs, self.problem.limits, self._task.shares_process
        )
        if not reports and (cause := _runner_failure()):
            raise ProblemFault(cause)
        results = [self._result(report, report.secret == proofs[report.test]) for report in reports]
        times = [round(min(report.milliseconds, ran.wall_ms), 3) for report in reports]
        times.append(round(max(0, ran.wall_ms - sum(times)), 3))  # of a test that never reported
        results = of_launch(results, len(cases), ran)
        return [replace(result, wall_ms=time) for result, time in zip(results, times, strict=False)]

    def _result(self, report: _Report, has_passed: bool) -> CaseResult:
        output, error = as_text(report.output.encode()), as_text(report.error.encode())
        if has_passed:
            return CaseResult(Verdict.AC, output=output)
        category = "deadlock" if report.is_deadlock else self._task.grades[report.test].category
        verdict = Verdict.WA if report.is_loaded else Verdict.IR
        return CaseResult(verdict, feedback=category, output=output, stderr=error)

    def _without_text(self, case: Case, result: CaseResult) -> CaseResult:
        is_ours = result.verdict in (Verdict.AC, Verdict.WA)
        feedback = result.feedback if is_ours else self._task.grades[case.input].category
        return replace(result, feedback=feedback, output="", stderr="")


def _run_tests(
    program: Confined,
    name: str,
    files: dict[str, str],
    proofs: dict[str, str],
    limits: Limits,
    shares_process: bool = False,
) -> tuple[Launch, list[_Report]]:
    """Gives the reports of the first tests, in order."""
    request = json.dumps({"name": name, "files": files, "secrets": proofs}).encode()
    if shares_process:
        ran = run(program, request, limits)
    else:
        code, tests = run_with_tests(program, limits, program, request)
        ended = code if code.failure or not tests.failure else tests
        ran = replace(code, stdout=tests.stdout, failure=ended.failure, stderr=ended.stderr)
    test_ids, reports = list(proofs), list[_Report]()
    for line in filter(lambda line: line.startswith(b'{"test"'), ran.stdout.split(b"\n")):
        with suppress(ValueError, TypeError, RecursionError):
            report = _parsed(line)
            if test_ids[len(reports) : len(reports) + 1] == [report.test]:
                reports.append(report)
    return ran, reports


@cache
def _runner_failure() -> str | None:
    """Tells a submission that ended the run from a pytest that cannot run at all."""
    program = compiled_task({})
    try:
        files, proofs = {"test_it.py": "def test_it(): pass"}, {"test_it.py::test_it": "passed"}
        ran, reports = _run_tests(program, "self-test", files, proofs, Limits(cpu_seconds=20))
    finally:
        program.cleanup()
    if reports and reports[0].secret:
        return None
    return f"pytest fails its self-test: {reports[0].error if reports else as_text(ran.stderr)}"
