"""Running problems' reference solutions against their own tests."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from django.db import transaction

from codearena_dmoj.board.changes import mark_origins_changed
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.finding import bundle_of
from codearena_dmoj.progress import progress_bar, warn
from judge_executors.drivers import why_not_offered
from judge_executors.jobs import Job
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import Result, Verdict
from judge_executors.toolchains import missing_toolchain
from problem_importers import Skipped

NONE_PASSES = "no reference solution passes its tests"


@dataclass
class Verification:
    verified: int = 0
    suspect: list[Skipped] = field(default_factory=list)
    unverified: int = 0  # they have no reference that can run here, or the judge failed on it


def is_a_curators_reason(held_out: str) -> bool:
    return bool(held_out) and not held_out.startswith(NONE_PASSES)


@transaction.atomic
def _save(problem: StoredProblem) -> None:
    problem.save(update_fields=["held_out", "reference_times_ms"])
    mark_origins_changed([problem.origin])


def verify(
    problems: Sequence[StoredProblem],
    pool: Pool,
    time_references: bool = False,
    read: Callable[[StoredProblem], Problem | None] = bundle_of,
    save: Callable[[StoredProblem], None] = _save,
) -> Verification:
    """Holds a problem out of the ranking if it has references and none of them passes."""
    verification = Verification()
    faults = []
    threads = ThreadPoolExecutor(pool.size)
    try:
        with progress_bar("Verifying", len(problems)) as show:
            runs = threads.map(
                lambda problem: _run_references(read(problem), pool, time_references), problems
            )
            for number, (problem, results) in enumerate(zip(problems, runs, strict=True), 1):
                if fault := _fault(results):  # one broken checker must not stop the rest
                    faults.append(f"The judge failed while it verified {problem}: {fault.message}")
                    results = []
                _record(problem, results, verification, time_references)
                if results:
                    save(problem)
                show(number)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
    if faults and not (verification.verified or verification.suspect):
        raise BadSetUp(faults[0])
    for cause in faults:
        warn(cause)
    return verification


def _run_references(bundle: Problem | None, pool: Pool, run_all: bool) -> list[Result]:
    assert bundle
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
    problem: StoredProblem, results: list[Result], verification: Verification, keep_times: bool
) -> None:
    accepted = [result for result in results if result.verdict is Verdict.AC]
    if accepted:
        verification.verified += 1
        if problem.held_out.startswith(NONE_PASSES):  # any other reason stays
            problem.held_out = ""
        if keep_times:
            problem.reference_times_ms = sorted(result.cpu_ms or 0 for result in accepted)
    elif results:
        verdicts = Counter(result.verdict.value for result in results).most_common()
        reason = f"{NONE_PASSES} ({', '.join(f'{count} {verdict}' for verdict, count in verdicts)})"
        if not (problem.held_out or problem.is_curated):
            problem.held_out = reason
        verification.suspect.append(Skipped(problem.task_id, reason))
    else:
        verification.unverified += 1
