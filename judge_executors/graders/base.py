"""What all graders share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge_executors.checkers import is_right
from judge_executors.graders.own_checker import OwnChecker
from judge_executors.jobs import Job
from judge_executors.problem import Case
from judge_executors.results import CaseResult, Verdict
from judge_executors.sandbox.confined import Confined
from judge_executors.sandbox.supervisor import Launch


class Grader(ABC):
    """Making one compiles the submission, and may raise DMOJ's `CompileError`."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.problem = job.problem
        self._own_checker: OwnChecker | None = None
        self.program = self.build()

    @abstractmethod
    def build(self) -> Confined: ...

    @abstractmethod
    def results_until_stopped(self) -> Iterator[CaseResult]:
        """The results of the first cases, in order."""

    def results(self) -> Iterator[CaseResult]:
        """One result for each of the problem's cases."""
        judged = self.results_until_stopped()
        for _ in self.problem.cases:
            yield next(judged, CaseResult(Verdict.SC))

    def close(self) -> None:
        self.program.cleanup()
        if self._own_checker:
            self._own_checker.program.cleanup()

    def are_right(self, answered: Sequence[tuple[Case, bytes]]) -> list[bool]:
        """Raises `ProblemFault` if the problem's own checker fails."""
        if self.problem.checker.name != "own" or not answered:
            return [is_right(self.problem.checker, case, output) for case, output in answered]
        self._own_checker = self._own_checker or OwnChecker(self.problem)
        return self._own_checker.are_right(answered)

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


def error_result(verdict: Verdict, error: str) -> CaseResult:
    """`error` is an exception's name, and then optionally a colon and details."""
    error = as_text(error[:1000].encode(errors="replace"))
    return CaseResult(verdict, feedback=error.partition(":")[0][:50], stderr=error)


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
