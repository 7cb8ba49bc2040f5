"""Which cases kill which mutants and submissions."""

from collections.abc import Sequence

from judge_executors.pool import Pool
from judge_executors.problem import Case, Problem, Reference
from judge_executors.results import Verdict
from testgen import batch
from testgen.mutants import Mutant
from testgen.runner import judged, results_of, with_cases, with_time_limit

Kills = frozenset[str]  # the inputs of cases that it fails

MAX_KNOWN_STEPS = 200_000  # a costlier case of the problem's own is left out of the measure
MAX_KNOWN_LENGTH = 20_000
MAX_TOTAL_STEPS = 2_000_000  # a survivor runs them all
SUBMISSION_SECONDS = 2
MUTANT_SECONDS = 0.1  # beyond five times the original's time


def measurable(pool: Pool, problem: Problem, source: str) -> list[tuple[Case, int]]:
    """The problem's cases that are cheap enough to run for every mutant, cheapest first, with their steps."""
    short = [case for case in problem.cases if len(case.input) + len(case.output) <= MAX_KNOWN_LENGTH]
    counts = batch.steps_taken(pool, problem, source, [case.input for case in short], MAX_KNOWN_STEPS)
    counted = [(case, steps) for case, steps in zip(short, counts, strict=True) if steps is not None]
    kept, total = [], 0
    for case, steps in sorted(counted, key=lambda pair: pair[1]):
        if (total := total + steps) <= MAX_TOTAL_STEPS:
            kept.append((case, steps))
    return kept


def mutant_kills(
    pool: Pool,
    problem: Problem,
    source: str,
    mutants: Sequence[Mutant],
    known: Sequence[tuple[Case, int]],
    new: Sequence[tuple[Case, int]] = (),
) -> list[Kills]:
    """A mutant that a known case kills is not run on the new ones."""
    counted = [*known, *new]
    if not counted or not mutants:
        return [Kills()] * len(mutants)
    cases = tuple(case for case, _ in counted)
    sources = [source, *(mutant.source for mutant in mutants)]
    original, *rows = batch.failures(pool, problem, sources, counted, len(known))
    if original != []:  # it needs a real process, as for threads or file descriptors
        rows = [None] * len(mutants)
    trial = with_cases(problem, cases)
    if None in rows:
        times = (case.cpu_ms or 0 for case in judged(pool, trial, Reference("python", source)).cases)
        trial = with_time_limit(trial, MUTANT_SECONDS + 5 * max(times, default=0) / 1000)
    return [
        _first_kill(pool, trial, mutant) if row is None else Kills(cases[at].input for at in row)
        for mutant, row in zip(mutants, rows, strict=True)
    ]


def submission_kills(pool: Pool, problem: Problem, code: Reference, cases: Sequence[Case]) -> Kills:
    trial = with_time_limit(with_cases(problem, cases), SUBMISSION_SECONDS)
    results = zip(cases, results_of(pool, trial, code, launches=1), strict=True)
    return Kills(case.input for case, ran in results if ran.verdict not in (Verdict.AC, Verdict.SC))


def _first_kill(pool: Pool, problem: Problem, mutant: Mutant) -> Kills:
    result = judged(pool, problem, Reference("python", mutant.source))
    failed = (at for at, ran in enumerate(result.cases) if ran.verdict is not Verdict.AC)
    return Kills() if result.verdict is Verdict.AC else Kills([problem.cases[next(failed, 0)].input])
