"""A function or class, called by a driver with many cases in one launch."""

import json
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge_executors.drivers import driver_of, python
from judge_executors.executors import compiled
from judge_executors.graders.base import Grader, as_text, error_result, of_launch
from judge_executors.harnesses import HARNESSES
from judge_executors.problem import Case
from judge_executors.results import CaseResult, Verdict
from judge_executors.sandbox.confined import Confined
from judge_executors.sandbox.supervisor import run

# The limits apply to each launch. This keeps a big suite from using up the memory or output limit.
MAX_LAUNCH_BYTES = 4 * 1024 * 1024


class FunctionGrader(Grader):
    def build(self) -> Confined:
        assert self.problem.signature
        signature, source = self.problem.signature, self.job.source
        if self.job.language == "python":
            program = python.program(signature, source, HARNESSES[self.problem.harness].is_plain_python)
        else:
            program = driver_of(self.job.language).program(signature, source)
        return compiled(self.job.language, program.source, program.extra_files)

    def results_until_stopped(self) -> Iterator[CaseResult]:
        seconds_left = HARNESSES[self.problem.harness].all_calls_seconds
        for cases in _launches(self.problem.cases):
            while cases:
                results, is_cut_short = self._launch(cases)
                seconds_left -= (results[-1].cpu_ms or 0) / 1000
                if seconds_left < 0:
                    results[-1] = replace(results[-1], verdict=Verdict.TLE)
                yield from results
                cases = cases[len(results) :]
                verdicts = {result.verdict for result in results}
                is_failed = self.job.stop_at_failure and verdicts != {Verdict.AC}
                if is_failed or (cases and not is_cut_short) or Verdict.TLE in verdicts:
                    return

    def _launch(self, cases: Sequence[Case]) -> tuple[list[CaseResult], bool]:
        """Also tells whether it was ended between two calls, so that another launch should go on."""
        mark = secrets.token_hex(16)
        # In JSON a line break is only white space, and a saved file mostly ends with one.
        inputs = (case.input.replace("\r", "").replace("\n", "") for case in cases)
        lines = [mark, str(len(cases)), *inputs, ""]
        lap_mark = mark.encode() if HARNESSES[self.problem.harness].limits_each_call else b""
        ran = run(self.program, "\n".join(lines).encode(), self.problem.limits, lap_mark=lap_mark)

        pieces = [piece.partition(b"\n") for piece in ran.stdout.split(f"\n{mark} ".encode())[1:]]
        frames = [frame for frame, line_end, _ in pieces if line_end][: len(cases)]
        if is_cut_short := ran.failure is Verdict.SC:
            ran, cases = replace(ran, failure=None if frames else Verdict.TLE), cases[: len(frames) or 1]
        return of_launch(self._read_frames(cases, frames), len(cases), ran), is_cut_short

    def _read_frames(self, cases: Sequence[Case], frames: list[bytes]) -> list[CaseResult]:
        answers = {
            at: self._answer(frame[2:]) for at, frame in enumerate(frames) if not frame.startswith(b"!")
        }
        are_right = iter(self.are_right([(cases[at], answer) for at, answer in answers.items()]))
        results = []
        for at, frame in enumerate(frames):
            if at in answers:
                output = as_text(answers[at][: self.job.kept_output_bytes])
                results.append(CaseResult(Verdict.AC if next(are_right) else Verdict.WA, output=output))
            else:
                results.append(error_result(Verdict.IR, as_text(frame[2:1000]), self.source_lines))
        return results

    def _answer(self, value: bytes) -> bytes:
        signature = self.problem.signature
        assert signature
        if signature.answer_parameter is None or signature.function.returns == "void":
            return value
        try:
            count, items = json.loads(value)
            if 0 <= count <= len(items):
                return json.dumps(items[:count], separators=(",", ":")).encode()
        except (ValueError, TypeError, KeyError, RecursionError):
            pass
        return b'"the returned count does not fit the argument"'


def _launches(cases: Sequence[Case]) -> Iterator[list[Case]]:
    batch: list[Case] = []
    size = 0
    for case in cases:
        case_size = len(case.input) + len(case.output)
        if batch and size + case_size > MAX_LAUNCH_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(case)
        size += case_size
    yield batch
