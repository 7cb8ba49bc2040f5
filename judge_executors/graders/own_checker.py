"""A problem's own checker, in a sandbox of its own."""

import json
from collections.abc import Sequence

from dmoj.error import CompileError

from judge_executors.executors import compiled
from judge_executors.jury.conventions import limits_of_checker
from judge_executors.problem import Case, Problem
from judge_executors.results import ProblemFault
from judge_executors.sandbox.supervisor import run


class OwnChecker:
    def __init__(self, problem: Problem) -> None:
        self._kind = problem.kind
        self._limits = limits_of_checker(problem.limits)
        try:
            self.program = compiled("python", problem.checker.source, {"driver": "python_checker"})
        except CompileError as error:
            raise ProblemFault("The problem's checker does not compile.", error.message) from None

    def are_right(self, answered: Sequence[tuple[Case, bytes]]) -> list[bool]:
        trials = [
            (case.input, output.decode(errors="replace"), (case.output, *case.other_outputs))
            for case, output in answered
        ]
        ran = run(self.program, json.dumps([self._kind, trials]).encode(), self._limits)
        if ran.failure or len(ran.stdout) != len(trials):
            cause = ran.feedback or ran.failure or "it gave no verdict"
            raise ProblemFault(f"The problem's checker failed: {cause}.", ran.stderr.decode(errors="replace"))
        return [digit == ord("1") for digit in ran.stdout]
