"""A whole program, started afresh for each case."""

from collections.abc import Iterator

from judge_executors.executors import compiled
from judge_executors.graders.base import Grader
from judge_executors.harnesses import HARNESSES
from judge_executors.preambles import mentioned_imports
from judge_executors.results import CaseResult, Verdict
from judge_executors.sandbox.confined import Confined
from judge_executors.sandbox.supervisor import run


class StdioGrader(Grader):
    runs_examples_apart = True

    def build(self) -> Confined:
        files = {}
        if self.job.language == "python" and (preamble := HARNESSES[self.problem.harness].preamble):
            imports = mentioned_imports(preamble, self.job.source)
            files["preamble"] = "\n".join(map(":".join, imports.items()))
        return compiled(self.job.language, self.job.source, files)

    def results_until_stopped(self) -> Iterator[CaseResult]:
        for case in self.problem.cases:
            ran = run(self.program, _as_dmoj_feeds_it(case.input), self.problem.limits)
            is_accepted = not ran.failure and self.are_right([(case, ran.stdout)])[0]
            verdict = Verdict.AC if is_accepted else ran.failure or Verdict.WA
            yield self.case_result(verdict, ran)
            # After a TLE, each further case could cost the whole limit again.
            if verdict is Verdict.TLE or (self.job.stop_at_failure and not is_accepted):
                return


def _as_dmoj_feeds_it(text: str) -> bytes:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return (text + "\n" if text and not text.endswith("\n") else text).encode()
