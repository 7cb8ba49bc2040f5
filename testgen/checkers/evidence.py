"""What a checker must pass and refuse before a problem is judged by it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from judge_executors import checkers
from judge_executors.jobs import Checking
from judge_executors.pool import Pool
from judge_executors.problem import Case, Checker, Problem, Reference
from judge_executors.results import IT_SAID, Verdict
from testgen.candidates import shortened
from testgen.checkers.damage import Damage, damaged
from testgen.errors import CannotGenerate, Fault
from testgen.oracles import references_of
from testgen.runner import can_run, judged, outputs_of, with_time_limit

MAX_REFERENCES = 10
SAMPLED_CASES = 20
MAX_SAMPLED_SIZE = 20_000
REFERENCE_SECONDS = 2
MIN_REFUSED_SHARE = 0.5  # of the damaged outputs that may happen to be right

Answer = tuple[Case, str]


class Evidence:
    def __init__(self, problem: Problem, pool: Pool) -> None:
        self._problem, self._pool = problem, pool
        small = [case for case in problem.cases if case.size <= MAX_SAMPLED_SIZE]
        self._sample = small[:: max(1, len(small) // SAMPLED_CASES)][:SAMPLED_CASES]
        if not self._sample:
            raise CannotGenerate("it is held out, and its cases are too large to try a checker on")
        self._stored = [(case, each) for case in problem.cases for each in (case.output, *case.other_outputs)]
        self.others = self._other_answers()
        self._damaged = [
            (case, damage)
            for case in self._sample
            for damage in damaged(case, self._sample, is_json=bool(problem.signature))
        ]

    def of(self, checker: Checker, is_common: bool = False) -> str:
        """In words. Raises Fault, with an example, if the checker fails a trial."""
        problem = replace(self._problem, checker=checker)
        for kind, answers in (("the stored answer", self._stored), ("another right answer", self.others)):
            for answer, is_taken in zip(answers, self._verdicts(problem, answers), strict=True):
                if not is_taken:
                    raise Fault(f"it refuses {kind}. {_shown(*answer)}")
        if not (self.others or is_common or self._looks_past_expected(problem)):
            raise Fault("it only compares the output with the expected one, but other answers are right too")
        refused, wrong = self._refused_damage(problem), self._failed_programs(problem)
        return (
            f"It passes all {len(self._stored)} stored outputs, and {len(self.others)} different ones of the "
            f"references. It refuses {refused} of {len(self._damaged)} damaged outputs, some of which may "
            f"still be right, and {wrong} known wrong programs."
        )

    def _other_answers(self) -> list[Answer]:
        """What references print where the present checker refuses them. One that crashes is not believed."""
        stored: dict[str, Case] = {}
        others = [
            (first, case.output)
            for case in self._problem.cases
            if (first := stored.setdefault(case.input.strip(), case)) is not case
        ]
        trial, inputs = (
            with_time_limit(self._problem, REFERENCE_SECONDS),
            [case.input for case in self._sample],
        )
        for reference in references_of(self._problem)[:MAX_REFERENCES]:
            results = outputs_of(self._pool, trial, reference.code, inputs, launches=1)
            if all(each.verdict in (Verdict.AC, Verdict.TLE, Verdict.SC) for each in results):
                ran = zip(self._sample, results, strict=True)
                others += [
                    (case, each.output)
                    for case, each in ran
                    if each.output.strip() and each.verdict is Verdict.AC
                ]
        present = self._problem.checker
        return [
            each
            for each in dict.fromkeys(others)
            if not checkers.is_right(present, each[0], each[1].encode())
        ]

    def _looks_past_expected(self, problem: Problem) -> bool:
        """With no other right answer known: does it take the stored one, if told to expect another?"""
        changed = [(case, each) for case, each in self._damaged if each.kind.startswith("another last")]
        changed += [
            (case, Damage("", _reversed(case.output))) for case in self._sample if not problem.signature
        ]
        for case, damage in changed:
            if not checkers.is_right(self._problem.checker, case, damage.output.encode()):
                try:
                    if self._verdicts(problem, [(Case(case.input, damage.output), case.output)])[0]:
                        return True
                except Fault:  # it need not cope with a wrong expected answer
                    continue
        return False

    def _refused_damage(self, problem: Problem) -> int:
        verdicts = self._verdicts(problem, [(case, damage.output) for case, damage in self._damaged])
        taken = [each for each, is_taken in zip(self._damaged, verdicts, strict=True) if is_taken]
        tried, passed = (Counter(damage.kind for _, damage in each) for each in (self._damaged, taken))
        unsure = sum(not damage.is_sure for _, damage in self._damaged)
        for case, damage in taken:
            is_blind = passed[damage.kind] == tried[damage.kind]
            if damage.is_sure or is_blind or len(taken) > (1 - MIN_REFUSED_SHARE) * unsure:
                raise Fault(f"it accepts {damage.kind}. {_shown(case, damage.output)}")
        return len(self._damaged) - len(taken)

    def _failed_programs(self, problem: Problem) -> int:
        codes = {each.name: Reference(each.language, each.source) for each in problem.known_wrong}
        runnable = {name: code for name, code in codes.items() if can_run(problem, code)}
        for name, code in runnable.items():
            if judged(self._pool, problem, code).verdict is Verdict.AC:
                raise Fault(f"it accepts all the answers of the wrong program {name}")
        return len(runnable)

    def _verdicts(self, problem: Problem, answers: Sequence[Answer]) -> list[bool]:
        if not (answers and problem.checker.source):
            return [checkers.is_right(problem.checker, case, output.encode()) for case, output in answers]
        cases, outputs = zip(*answers, strict=True)
        result = self._pool.submit(Checking(replace(problem, cases=cases, references=()), outputs)).result()
        if result.verdict is Verdict.IE:
            raise Fault(result.message.replace(IT_SAID, " ")[-600:])
        return [each.verdict is Verdict.AC for each in result.cases]


def _reversed(output: str) -> str:
    """All but the first word, which is often a verdict or a count."""
    parts = re.split(r"(\s+)", output.strip())
    parts[2::2] = parts[2::2][::-1]
    return "".join(parts)


def _shown(case: Case, output: str) -> str:
    texts = (shortened(each, 300) for each in (case.input, case.output, output))
    return "For the input {!r}, with the stored answer {!r}, the output was {!r}".format(*texts)
