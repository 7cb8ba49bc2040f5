"""Whether a package's own programs, and its inputs, fare here as its jury expects."""

from dataclasses import dataclass

from judge_executors.jobs import Job, Validation
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.problem import KnownWrong, Problem, Reference
from judge_executors.results import IT_SAID, Result, Verdict
from judge_executors.toolchains import missing_toolchain

MAX_DETAIL = 200


@dataclass(frozen=True)
class Trial:
    name: str
    expected: tuple[str, ...]  # verdicts
    result: Result

    @property
    def is_as_expected(self) -> bool:
        """Where all groups are run, the verdict is the worst of several failures."""
        failures = {case.verdict for case in self.result.cases} - {Verdict.AC, Verdict.SC}
        return any(verdict in self.expected for verdict in (self.result.verdict, *failures))

    @property
    def difference(self) -> str:
        return f"{self.name} should be {' or '.join(self.expected)}, and is {_outcome(self.result)}"


def has_jury(problem: Problem) -> bool:
    return problem.kind == "stdio" and bool(
        problem.known_wrong or problem.input_validators or any(each.name for each in problem.references)
    )


def trials_of(problem: Problem, pool: Pool) -> list[Trial]:
    """Of the programs whose languages are installed."""
    programs: list[tuple[Reference | KnownWrong, str]] = [
        *((each, "AC") for each in problem.references if each.name),
        *((each, each.fails) for each in problem.known_wrong),
    ]
    runs = [
        (each.name, expected, pool.submit(Job(problem, each.language, each.source, shows_hidden_tests=True)))
        for each, expected in programs
        if each.language in LANGUAGES and not missing_toolchain(LANGUAGES[each.language])
    ]
    return [Trial(name, tuple(expected.split()), run.result()) for name, expected, run in runs]


def why_invalid(problem: Problem, pool: Pool) -> str:
    """Empty if its input validators take every case."""
    result = pool.submit(Validation(problem)).result() if problem.input_validators else Result(Verdict.AC)
    return "" if result.verdict is Verdict.AC else f"its input validators give {_outcome(result)}"


def _outcome(result: Result) -> str:
    place, detail = "", result.message.replace(IT_SAID, " ")
    for number, case in enumerate(result.cases, 1):
        if case.verdict is result.verdict and result.verdict is not Verdict.AC:
            place, detail = f" on case {number}", (case.stderr or case.feedback).strip().rpartition("\n")[2]
            break
    detail = " ".join(detail.split())[:MAX_DETAIL]
    return f"{result.verdict}{place}{detail and ': '}{detail}"
