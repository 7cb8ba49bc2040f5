"""A whole program, started afresh for each case."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judge_executors.executors import compiled
from judge_executors.graders.base import Grader
from judge_executors.harnesses import HARNESSES
from judge_executors.jury.calls import jury_of
from judge_executors.jury.conventions import Ruling
from judge_executors.preambles import mentioned_imports
from judge_executors.problem import Case
from judge_executors.results import CaseResult, Verdict
from judge_executors.sandbox.confined import Confined
from judge_executors.sandbox.supervisor import Launch, run


class StdioGrader(Grader):
    runs_examples_apart = True

    def build(self) -> Confined:
        files = {}
        if self.job.language == "python" and (preamble := HARNESSES[self.problem.harness].preamble):
            imports = mentioned_imports(preamble, self.job.source)
            files["preamble"] = "\n".join(map(":".join, imports.items()))
        program = compiled(self.job.language, self.job.source, files)
        program.is_interactive = bool(self.problem.interactor)
        return program

    def results_until_stopped(self) -> Iterator[CaseResult]:
        for case in self.problem.cases:
            ran, ruling = self._judged(case)
            verdict = ran.failure or (Verdict.AC if ruling.share == 1 else Verdict.WA)
            result = self.case_result(verdict, ran)
            if self.problem.interactor:  # that was the interactor's output
                result = replace(result, output="")
            yield (
                replace(result, share=ruling.share, stderr=ruling.comment)
                if verdict is Verdict.WA
                else result
            )
            # After a TLE, each further case could cost the whole limit again.
            if verdict is Verdict.TLE or (self.job.stop_at_failure and (ran.failure or not ruling.share)):
                return

    def _judged(self, case: Case) -> tuple[Launch, Ruling]:
        problem, given = self.problem, as_dmoj_feeds_it(case.input)
        if not problem.interactor:
            ran = self._run(given)
            return ran, Ruling(0) if ran.failure else self._ruling(case, given, ran.stdout)
        interactor = jury_of(problem.interactor, "interactor")
        ran, ruling = interactor.interact(
            self.program, given, case.output.encode(), self.group, problem.limits
        )
        if ran.failure or ruling.share < 1 or not problem.checker.program:
            return ran, ruling
        return ran, self._ruling(case, given, ran.stdout)

    def _ruling(self, case: Case, given: bytes, output: bytes) -> Ruling:
        if not (program := self.problem.checker.program):
            return Ruling(self.are_right([(case, output)])[0])
        return jury_of(program, "checker").check(
            given, output, case.output.encode(), self.group, self.problem.limits
        )

    def _run(self, given: bytes) -> Launch:
        problem, program = self.problem, self.program
        if problem.input_file:
            Path(program._file(problem.input_file)).write_bytes(given)
        if problem.output_file:
            program.output_path = os.path.realpath(program._file(problem.output_file))
            Path(program.output_path).write_bytes(b"")
        ran = run(program, b"" if problem.input_file else given, problem.limits)
        if not program.output_path:
            return ran
        output = Path(program.output_path).read_bytes()
        return replace(
            ran, stdout=output, failure=Verdict.OLE if len(output) >= program.fsize else ran.failure
        )


def as_dmoj_feeds_it(text: str) -> bytes:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return (text + "\n" if text and not text.endswith("\n") else text).encode()
