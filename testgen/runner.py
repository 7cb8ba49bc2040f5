"""Running code on many inputs in the sandbox."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from judge_executors.drivers import why_not_offered
from judge_executors.jobs import Job, Validation
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.problem import Case, Checker, Limits, Problem, Reference
from judge_executors.results import CaseResult, JudgeFault, Result, Verdict
from judge_executors.signature import Function, Parameter, Signature
from judge_executors.toolchains import missing_toolchain

MAX_LAUNCHES = 4  # a crash or a broken limit hides the cases after it, which then get another launch
MAX_ERROR_LENGTH = 300


def can_run(problem: Problem, code: Reference) -> bool:
    language = LANGUAGES.get(code.language)
    return bool(language and not missing_toolchain(language) and not why_not_offered(problem, code.language))


def judged(pool: Pool, problem: Problem, code: Reference, is_stopping: bool = True) -> Result:
    job = Job(
        replace(problem, references=(), workloads=()),
        code.language,
        code.source,
        is_stopping,
        kept_output_bytes=None,
    )
    result = pool.submit(job).result()
    if result.verdict is Verdict.IE:
        raise JudgeFault(result.message.strip())
    return result


def results_of(
    pool: Pool, problem: Problem, code: Reference, launches: int = MAX_LAUNCHES
) -> list[CaseResult]:
    """One for each case. It is SC for those that the launches did not reach."""
    results: list[CaseResult] = []
    for _ in range(launches):
        if not (rest := problem.cases[len(results) :]):
            break
        result = judged(pool, with_cases(problem, rest), code, is_stopping=False)
        ran = takewhile(lambda case: case.verdict is not Verdict.SC, result.cases)
        results += ran if result.cases else [CaseResult(result.verdict, stderr=result.message)] * len(rest)
    return results + [CaseResult(Verdict.SC)] * (len(problem.cases) - len(results))


def outputs_of(
    pool: Pool, problem: Problem, code: Reference, inputs: Sequence[str], launches: int = MAX_LAUNCHES
) -> list[CaseResult]:
    """As `results_of`, for inputs without an expected output. Each that gets an answer is AC."""
    trial = replace(problem, cases=tuple(map(Case, inputs)), checker=Checker("exact"))
    results = results_of(pool, trial, code, launches)
    return [replace(each, verdict=Verdict.AC) if each.verdict is Verdict.WA else each for each in results]


def call_each(
    pool: Pool,
    source: str,
    name: str,
    arguments: Sequence[str],
    limits: Limits,
    parameters: tuple[Parameter, ...] = (),
    launches: int = MAX_LAUNCHES,
) -> list[CaseResult]:
    """Calls a Python function with each JSON list of arguments. An output is the JSON of what it returned."""
    signature = Signature(Function(name, parameters, "any"))
    problem = Problem(name, "", (), "function", limits=limits, signature=signature)
    return outputs_of(pool, problem, Reference("python", source), arguments, launches)


def refusals(pool: Pool, problem: Problem, inputs: Sequence[str]) -> list[str]:
    """Why the problem's input validators refuse each input, or nothing."""
    if not inputs:
        return []
    result = pool.submit(Validation(with_cases(problem, list(map(Case, inputs))))).result()
    if result.verdict is Verdict.IE:
        raise JudgeFault(result.message.strip())
    return ["" if each.verdict is Verdict.AC else error_of(each) for each in result.cases]


def with_cases(problem: Problem, cases: Sequence[Case]) -> Problem:
    """They are judged as those of its last group, which new cases join, but a failure stops none."""
    groups = [
        replace(each, case_count=len(cases), needs=(), shares_points=True) for each in problem.groups[-1:]
    ]
    return replace(problem, cases=tuple(cases), groups=tuple(groups))


def with_time_limit(problem: Problem, cpu_seconds: float) -> Problem:
    """Never above the problem's own."""
    shorter = min(cpu_seconds, problem.limits.cpu_seconds)
    return replace(problem, limits=replace(problem.limits, cpu_seconds=shorter))


def error_of(result: CaseResult) -> str:
    causes = {Verdict.TLE: "it ran too long", Verdict.MLE: "out of memory", Verdict.OLE: "too much output"}
    said = result.stderr.strip()[-MAX_ERROR_LENGTH:]
    return causes.get(result.verdict) or said or result.feedback or result.verdict.value
