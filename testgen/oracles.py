"""The solutions that give expected outputs, and their agreement."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from judge_executors.pool import Pool
from judge_executors.problem import Case, Problem, Reference
from judge_executors.results import Verdict
from judge_executors.signature import answer_type, fits
from testgen.candidates import Candidate, Rejections, values_in
from testgen.runner import can_run, error_of, judged, outputs_of, results_of

MAX_ORACLES = 3
MAX_TRIED = 10
MAX_OUTPUT_LENGTH = 2 << 20


@dataclass(frozen=True)
class Solution:
    name: str  # such as "reference 2" or "submission 41"
    code: Reference
    is_brute_force: bool = False  # then it is not asked about large inputs


@dataclass(frozen=True)
class Oracles:
    solutions: tuple[Solution, ...]
    is_consensus: bool

    @property
    def fast(self) -> "Oracles":
        return replace(self, solutions=tuple(each for each in self.solutions if not each.is_brute_force))

    @property
    def python_source(self) -> str | None:
        """Of the solution from which mutants are made."""
        return next((each.code.source for each in self.solutions if each.code.language == "python"), None)


def references_of(problem: Problem) -> list[Solution]:
    """Those that can run here, Python first."""
    numbered = (Solution(f"reference {n}", code) for n, code in enumerate(problem.references, 1))
    runnable = (each for each in numbered if can_run(problem, each.code))
    return sorted(runnable, key=lambda each: each.code.language != "python")


def passing(pool: Pool, problem: Problem, solutions: Iterable[Solution]) -> tuple[Solution, ...]:
    tried = islice(solutions, MAX_TRIED)
    return tuple(
        islice((s for s in tried if judged(pool, problem, s.code).verdict is Verdict.AC), MAX_ORACLES)
    )


def agreed_cases(
    pool: Pool, problem: Problem, oracles: Oracles, candidates: Sequence[Candidate], rejections: Rejections
) -> list[Case]:
    """The candidates on which every oracle gives an answer that the checker takes for the first one's."""
    first, *others = oracles.solutions
    names = tuple(each.name for each in oracles.solutions)
    cases = []
    answers = outputs_of(pool, problem, first.code, [each.input for each in candidates])
    for candidate, answer in zip(candidates, answers, strict=True):
        if answer.verdict is not Verdict.AC:
            rejections.add("unanswered", candidate.input, f"{first.name}: {error_of(answer)}")
        elif not is_an_answer(problem, answer.output):
            rejections.add("unanswered", candidate.input, f"{first.name} gives {answer.output[:40]!r}")
        else:
            provenance = replace(candidate.provenance, references=names, is_consensus=oracles.is_consensus)
            cases.append(Case(candidate.input, answer.output, provenance=provenance))
    for other in others:
        results = results_of(pool, replace(problem, cases=tuple(cases)), other.code)
        for case, result in zip(cases, results, strict=True):
            if result.verdict is Verdict.WA:
                said = f"{first.name} gives {case.output[:40]!r}, {other.name} {result.output[:40]!r}"
                rejections.add("disagreement", case.input, said)
            elif result.verdict is not Verdict.AC:
                rejections.add("unanswered", case.input, f"{other.name}: {error_of(result)}")
        cases = [case for case, result in zip(cases, results, strict=True) if result.verdict is Verdict.AC]
    return cases


def is_an_answer(problem: Problem, output: str) -> bool:
    """A solution that gives nothing, infinity or another type was most likely given an invalid input."""
    if len(output) > MAX_OUTPUT_LENGTH:
        return False
    if not problem.signature:
        return bool(output.strip()) or any(not case.output.strip() for case in problem.cases)
    if output in ("null", "NaN", "Infinity", "-Infinity"):
        return any(case.output == output for case in problem.cases)
    value = values_in(output)
    return value is not None and (problem.signature.is_design or fits(answer_type(problem.signature), value))
