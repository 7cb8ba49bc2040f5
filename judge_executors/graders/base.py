"""What all graders share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import groupby

from judge_executors.checkers import is_right
from judge_executors.examples import examples_only
from judge_executors.graders.own_checker import OwnChecker
from judge_executors.groups import places_of
from judge_executors.jobs import Job
from judge_executors.problem import Case, Group
from judge_executors.results import CaseResult, ProblemFault, Verdict
from judge_executors.runtime.python_places import MAX_FRAMES, PLACE_MARK
from judge_executors.sandbox.confined import Confined
from judge_executors.sandbox.speedometer import Onlooker
from judge_executors.sandbox.supervisor import Launch

MAX_ERROR_LENGTH = 1000
FORGIVEN = "not finished, which this case allows"
SKIPPED = CaseResult(Verdict.SC)
PLACE = re.compile(r"(\d{1,7}) (\S+)")


class Grader(ABC):
    """Making one compiles the submission, and may raise DMOJ's `CompileError`."""

    runs_examples_apart = False  # whether the first cases are always run where no hidden one is

    def __init__(self, job: Job) -> None:
        self.job = job
        self.problem = job.problem
        self.source_lines = re.split(r"\r\n?|\n", job.source)
        self.group = job.problem.groups[-1] if job.problem.groups else Group("", 1)  # of the cases at hand
        self.program = self.build()
        self.program.speedometer = Onlooker() if job.is_timed else None
        self.closing = ExitStack()
        self.closing.callback(self.program.cleanup)
        self._own_checker = cache(self._built_checker)

    @abstractmethod
    def build(self) -> Confined: ...

    @abstractmethod
    def results_until_stopped(self) -> Iterator[CaseResult]:
        """The results of the first cases, in order."""

    def results(self) -> Iterator[CaseResult]:
        """One result for each of the problem's cases."""
        judged = self._results_by_group() if self.problem.groups else self._results_by_time_limit()
        for _ in self.problem.cases:
            yield next(judged, SKIPPED)

    def _results_by_group(self) -> Iterator[CaseResult]:
        passed: set[str] = set()
        for group, places in places_of(self.problem):
            cases = self.problem.cases[places.start : places.stop]
            if not passed.issuperset(group.needs):
                yield from [SKIPPED] * len(cases)
                continue
            passed.add(group.name)
            for part in ([case] for case in cases) if group.shares_points else [cases]:
                grader = self.on(part)
                grader.group, grader.job = group, replace(self.job, stop_at_failure=True)
                for result in grader.results():
                    yield result
                    if result.verdict is not Verdict.AC:
                        passed.discard(group.name)
                        if self.job.stop_at_failure:
                            return

    def _results_by_time_limit(self) -> Iterator[CaseResult]:
        """Cases with no time limit run apart. Code that exceeds the limits there is excused from the rest."""
        has_failed = False
        for has_time_limit, group in groupby(self.problem.cases, lambda case: case.has_time_limit):
            cases = list(group)
            left = len(cases)
            for result in self.on(cases).results_until_stopped():
                if not has_time_limit and result.verdict in (Verdict.TLE, Verdict.MLE):
                    if not has_failed:
                        yield replace(result, verdict=Verdict.AC, feedback=FORGIVEN, output="", stderr="")
                        yield from [CaseResult(Verdict.AC, feedback=FORGIVEN)] * (left - 1)
                        left = 0
                    break
                yield result
                has_failed |= result.verdict is not Verdict.AC
                left -= 1
                if result.verdict is Verdict.TLE:
                    return
            if left or (has_failed and self.job.stop_at_failure):
                return

    def on(self, cases: Sequence[Case], cpu_seconds: float | None = None) -> "Grader":
        """For other cases, with the same program. Closing either closes both."""
        other, limits = copy(self), self.problem.limits
        limits = replace(limits, cpu_seconds=cpu_seconds or limits.cpu_seconds)
        other.problem = replace(self.problem, cases=tuple(cases), limits=limits, groups=())
        return other

    def for_workloads(self) -> "Grader":
        return self

    def example_results(self, results: Sequence[CaseResult]) -> tuple[CaseResult, ...]:
        """For a failed submission, given the results of its first cases or of all.

        What it printed beside hidden cases cannot be shown, as it could be their input. So the examples
        get another run, unless that would tell nothing new. That run decides no verdict.
        """
        problem, job = self.problem, self.job
        verdicts = {result.verdict for result in results[: problem.example_count]}
        is_told = self.runs_examples_apart or not verdicts & {Verdict.WA, Verdict.IR, Verdict.RTE}
        if (is_told and not problem.stated_examples) or results[0].verdict is Verdict.TLE:
            return ()
        self.problem, self.job = examples_only(problem), replace(job, stop_at_failure=False)
        try:
            return tuple(self.results())
        except ProblemFault:
            return ()
        finally:
            self.problem, self.job = problem, job

    def close(self) -> None:
        self.closing.close()

    def are_right(self, answered: Sequence[tuple[Case, bytes]]) -> list[bool]:
        """Raises `ProblemFault` if the problem's own checker fails."""
        if self.problem.checker.name != "own" or not answered:
            return [is_right(self.problem.checker, case, output) for case, output in answered]
        return self._own_checker().are_right(answered)

    def _built_checker(self) -> OwnChecker:
        checker = OwnChecker(self.problem)
        self.closing.callback(checker.program.cleanup)
        return checker

    def case_result(self, verdict: Verdict, run: Launch) -> CaseResult:
        return CaseResult(
            verdict=verdict,
            cpu_ms=run.cpu_ms,
            wall_ms=run.wall_ms,
            memory_kb=run.memory_kb,
            feedback=run.feedback,
            output=as_text(run.stdout[: self.job.kept_output_bytes]),
            stderr=as_text(run.stderr) if run.failure else "",
        )


def error_result(verdict: Verdict, error: str, source_lines: Sequence[str] = ()) -> CaseResult:
    """`error` is an exception's name, and then optionally a colon and details.

    Python's drivers add the lines of the solution through which it passed, as `python_places` writes them.
    """
    error, *places = as_text(error[:MAX_ERROR_LENGTH].encode(errors="replace")).split(PLACE_MARK)
    frames = []
    for line, name in (found.groups() for found in map(PLACE.fullmatch, places[-MAX_FRAMES:]) if found):
        code = "".join(source_lines[int(line) - 1 : int(line)]).strip()[:200]
        frames.append(f'  File "solution.py", line {line}, in {name}\n    {code}\n')
    traceback = "".join(["Traceback (most recent call last):\n", *frames]) if frames else ""
    return CaseResult(
        verdict,
        feedback=error.partition(":")[0][:50],
        stderr=as_text(traceback.encode(errors="replace")) + error,
    )


def of_launch(answered: list[CaseResult], case_count: int, ran: Launch) -> list[CaseResult]:
    """The results of a launch that was given many cases, and may have ended before the last."""
    if ran.failure or len(answered) < case_count:
        feedback = ran.feedback if ran.failure else "exited before it answered"
        ending = CaseResult(ran.failure or Verdict.IR, feedback=feedback, stderr=as_text(ran.stderr))
        answered = [*answered[: case_count - 1], ending]
    # Only a whole launch can be timed from outside, so its figures go with its last case.
    last = replace(answered[-1], cpu_ms=ran.cpu_ms, wall_ms=ran.wall_ms, memory_kb=ran.memory_kb)
    return [*answered[:-1], last]


def as_text(output: bytes) -> str:
    # PostgreSQL stores no NUL in text.
    return output.decode(errors="replace").replace("\0", "\ufffd")
