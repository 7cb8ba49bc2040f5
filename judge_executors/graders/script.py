"""Python that a test script calls. The tests run in one sandbox, and the solution in another."""

import dataclasses
import json
import marshal
from collections.abc import Iterator

from judge_executors.executors import compiled
from judge_executors.executors.python import ScriptTests
from judge_executors.graders.base import Grader, as_text, error_result, of_launch
from judge_executors.graders.function import FunctionGrader
from judge_executors.plain_tests import are_plain
from judge_executors.problem import Case
from judge_executors.results import CaseResult, ProblemFault, Verdict
from judge_executors.runtime.python_loader import MAX_STAYING_KB
from judge_executors.sandbox.confined import PROGRAM_NAME, Confined
from judge_executors.sandbox.supervisor import Launch, run_with_tests
from judge_executors.workloads import as_function_problem

PASSED = CaseResult(Verdict.AC)


class ScriptGrader(Grader):
    _caller: FunctionGrader | None = None

    def build(self) -> Confined:
        return compiled("python", self.job.source, {"driver": "python_script_solution"})

    def for_workloads(self) -> Grader:
        if not self._caller:
            self._caller = FunctionGrader(
                dataclasses.replace(self.job, problem=as_function_problem(self.problem))
            )
            self.closing.callback(self._caller.close)
        return self._caller

    def results_until_stopped(self) -> Iterator[CaseResult]:
        solution, tests = self._run_both()
        ready, *lines = tests.stdout.split(b"\n")
        if not ready:
            raise ProblemFault(f"The problem's tests do not start: {tests.feedback or tests.failure}.")
        results = list(map(self._result, self.problem.cases, lines[:-1]))
        is_stopped = self.job.stop_at_failure and any(each.verdict is not Verdict.AC for each in results)
        # Once the tests have started, only what the solution sends can break them.
        solution = dataclasses.replace(solution, failure=solution.failure or tests.failure)
        yield from of_launch(results, len(results) if is_stopped else len(self.problem.cases), solution)

    def _result(self, case: Case, report: bytes) -> CaseResult:
        if not report:
            return PASSED
        verdict, error, line, arguments, returned = json.loads(report)
        if verdict != Verdict.WA.value:
            return error_result(Verdict(verdict), error, self.source_lines)
        feedback = "" if error == "AssertionError" else error[:50]
        last_call = f"\nThe last call had the arguments ({arguments})." if returned else ""
        place = f'File "tests.py", line {line}: {error}{last_call}' if "\n" in case.input.strip() else ""
        output = returned.encode(errors="replace")[: self.job.kept_output_bytes]
        stderr = place.encode(errors="replace")
        return CaseResult(Verdict.WA, feedback=feedback, output=as_text(output), stderr=as_text(stderr))

    def _run_both(self) -> tuple[Launch, Launch]:
        assert self.problem.script
        script, limits = self.problem.script, self.problem.limits
        texts = script.setup, *(case.input for case in self.problem.cases)
        can_share = limits.memory_kb >= MAX_STAYING_KB and are_plain(texts)
        tests = ScriptTests(PROGRAM_NAME, b"", are_plain=can_share)
        # On stdin, so that the tests are never on a disk.
        task = marshal.dumps((script.entry_point, texts, self.job.stop_at_failure))
        return run_with_tests(self.program, limits, tests, task)
