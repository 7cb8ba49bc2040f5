"""New tests make a new version of a problem. Each generated case names its version, so it can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from codearena_dmoj.arenas.local import LocalArena
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import Conflict
from codearena_dmoj.imports.verification import verify
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.problems.lookup import bundle_of, summary_of
from codearena_dmoj.problems.storage import as_curated, editing_problems, store_problem
from codearena_dmoj.submissions.queue import judge_until_done
from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import FAULTS, Verdict
from testgen.candidates import shortened
from testgen.generation import version_of, without_version


@dataclass(frozen=True)
class Loss:
    """An accepted submission that fails the new tests."""

    account: str
    submission: int
    verdict: str
    case: int  # the first that it fails, from 1
    input: str  # its start


def store_version(problem: StoredProblem, bundle: Problem, pool: Pool, releases: bool = False) -> list[Loss]:
    """Returns when the problem's submissions are judged again, and the board follows."""
    were_accepted = list(_accepted(problem).values_list("id", flat=True))
    _store(problem, bundle, pool, releases)
    judge_until_done(problem.submissions.all(), pool.size)
    failed = problem.submissions.filter(is_solved=False).exclude(verdict__in=FAULTS).select_related("account")
    return [
        _loss(each, each.verdict or "", [case["verdict"] for case in each.cases], bundle)
        for each in failed.order_by("id")
        if each.pk in were_accepted
    ]


def foreseen_losses(problem: StoredProblem, bundle: Problem, pool: Pool) -> list[Loss]:
    """As `store_version` would give, with nothing stored."""
    accepted = _accepted(problem).exclude(source="").select_related("account").order_by("id")
    jobs = [(each, pool.submit(Job(bundle, each.language, each.source))) for each in accepted]
    results = ((submission, job.result()) for submission, job in jobs)
    return [
        _loss(submission, result.verdict.value, [case.verdict.value for case in result.cases], bundle)
        for submission, result in results
        if result.verdict not in (Verdict.AC, *FAULTS)
    ]


def roll_back(problem: StoredProblem, pool: Pool, is_dry_run: bool) -> int:
    """Takes out the cases of the latest version, and says how many there were."""
    bundle = bundle_of(problem)
    if not bundle or not (latest := version_of(bundle)):
        return 0
    earlier = without_version(bundle, latest)
    if not earlier.cases:
        raise Conflict(f"{problem} would have no tests left.")
    if not is_dry_run:
        _store(problem, earlier, pool)
        judge_until_done(problem.submissions.all(), pool.size)
    return len(bundle.all_cases) - len(earlier.all_cases)


def _accepted(problem: StoredProblem) -> QuerySet[Submission]:
    return problem.submissions.filter(is_solved=True)


def _store(problem: StoredProblem, bundle: Problem, pool: Pool, releases: bool = False) -> None:
    with editing_problems():
        current = StoredProblem.objects.get(pk=problem.pk)
        if (current.source_hash, current.tests_hash) != (problem.source_hash, problem.tests_hash):
            raise Conflict(f"{problem} was changed meanwhile. Run the command again.")
        if releases and not current.is_curated:
            current.held_out = ""
        # The source's hash stays, so that importing the same file again keeps these tests.
        stored = store_problem(problem.dataset, as_curated(bundle, current), problem.source_hash)
    if current.reference_times_ms and current_host().has_sandbox:
        verify(LocalArena(), [summary_of(stored)], lambda _: bundle, pool, time_references=True)


def _loss(submission: Submission, verdict: str, case_verdicts: Sequence[str], bundle: Problem) -> Loss:
    at = next((at for at, each in enumerate(case_verdicts) if each != Verdict.AC), 0)
    return Loss(submission.account.name, submission.pk, verdict, at + 1, shortened(bundle.cases[at].input))
