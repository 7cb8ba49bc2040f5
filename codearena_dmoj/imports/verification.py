"""Running problems' reference solutions against their own tests."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.common.progress import progress_bar, warn
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.imports.jury_check import Trial, has_jury, trials_of, why_invalid
from codearena_dmoj.problems.storage import NONE_PASSES
from codearena_dmoj.wire.replies import ProblemSummary
from judge_executors.drivers import why_not_offered
from judge_executors.jobs import Job
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import Result, Verdict
from judge_executors.toolchains import missing_toolchain
from problem_importers import Skipped


@dataclass
class Verification:
    verified: int = 0
    suspect: list[Skipped] = field(default_factory=list)
    unverified: int = 0  # they have no reference that can run here, or the judge failed on it
    jury_programs: int = 0  # how many were run
    as_expected: int = 0


@dataclass
class _Runs:
    references: list[Result]
    trials: list[Trial] = field(default_factory=list)
    invalid_input: str = ""


def verify(
    arena: AnyArena,
    problems: Sequence[ProblemSummary],
    read: Callable[[ProblemSummary], Problem | None],
    pool: Pool,
    time_references: bool = False,
) -> Verification:
    """Holds a problem out of the ranking if it has references and none of them passes.

    A jury's program that gets another verdict than it should is only reported.
    """
    verification = Verification()
    faults = []
    threads = ThreadPoolExecutor(pool.size)
    try:
        with progress_bar("Verifying", len(problems)) as show:
            all_runs = threads.map(lambda problem: _run(read(problem), pool, time_references), problems)
            for number, (problem, runs) in enumerate(zip(problems, all_runs, strict=True), 1):
                results = runs.references
                _record_jury(problem, runs, verification)
                if fault := _fault(results):  # one broken checker must not stop the rest
                    name = f"{problem.dataset}/{problem.task_id}"
                    faults.append(f"The judge failed while it verified {name}: {fault.message}")
                    results = []
                if changes := _record(problem, results, verification, time_references):
                    arena.change_problem(problem.id, **changes)
                show(number)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
    if faults and not (verification.verified or verification.suspect):
        raise BadSetUp(faults[0])
    for cause in faults:
        warn(cause)
    return verification


def _run(bundle: Problem | None, pool: Pool, run_all: bool) -> _Runs:
    if not bundle:
        return _Runs([])
    if not has_jury(bundle):
        return _Runs(_run_references(bundle, pool, run_all))
    trials = trials_of(bundle, pool)
    named = [each.result for each in trials if each.expected == ("AC",)]
    return _Runs(named or _run_references(bundle, pool, run_all), trials, why_invalid(bundle, pool))


def _record_jury(problem: ProblemSummary, runs: _Runs, verification: Verification) -> None:
    differences = [each.difference for each in runs.trials if not each.is_as_expected]
    verification.jury_programs += len(runs.trials)
    verification.as_expected += len(runs.trials) - len(differences)
    reasons = filter(None, (*differences, runs.invalid_input))
    verification.suspect += [Skipped(problem.task_id, reason) for reason in reasons]


def _run_references(bundle: Problem, pool: Pool, run_all: bool) -> list[Result]:
    results = []
    for reference in bundle.references:
        language = LANGUAGES.get(reference.language)
        if not language or missing_toolchain(language) or why_not_offered(bundle, language.name):
            continue
        job = Job(bundle, reference.language, reference.source, stop_at_failure=True, kept_output_bytes=0)
        results.append(pool.submit(job).result())
        if results[-1].verdict is Verdict.AC and not run_all:
            break
    return results


def _fault(results: list[Result]) -> Result | None:
    """One that leaves open whether any reference passes."""
    if any(result.verdict is Verdict.AC for result in results):
        return None
    return next((result for result in results if result.verdict is Verdict.IE), None)


def _record(
    problem: ProblemSummary, results: list[Result], verification: Verification, keep_times: bool
) -> dict[str, object]:
    """Gives what must change in the problem."""
    changes: dict[str, object] = {}
    if accepted := [result for result in results if result.verdict is Verdict.AC]:
        verification.verified += 1
        if problem.held_out.startswith(NONE_PASSES):  # any other reason stays
            changes |= {"held_out": "", "is_curated": False}
        if keep_times:
            changes["reference_times_ms"] = sorted(result.cpu_ms or 0 for result in accepted)
    elif results:
        verdicts = Counter(result.verdict.value for result in results).most_common()
        reason = f"{NONE_PASSES} ({', '.join(f'{count} {verdict}' for verdict, count in verdicts)})"
        verification.suspect.append(Skipped(problem.task_id, reason))
        if not (problem.held_out or problem.is_curated):
            changes |= {"held_out": reason, "is_curated": False}
    else:
        verification.unverified += 1
    return changes
