"""Problems that an earlier release stored get the review that an import gives today."""

from django.db import transaction

from codearena_dmoj.board.changes import mark_origins_changed
from codearena_dmoj.common.progress import progress_bar, warn
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.imports.completion import completed
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.problems.lookup import bundle_of, forget_bundles
from codearena_dmoj.problems.storage import as_curated, editing_problems
from codearena_dmoj.submissions.queue import judge_until_done
from judge_executors.bundle import tests_hash
from judge_executors.pool import Pool
from judge_executors.results import Verdict
from problem_importers.review import reviewed


def review_stored(waits_for_verdicts: bool) -> None:
    """Each problem is marked as it is done, so a review that is stopped goes on with the next command."""
    waiting = list(StoredProblem.objects.filter(is_reviewed=False).values_list("id", flat=True))
    if not waiting:
        return
    held_out = StoredProblem.objects.exclude(held_out="")
    held_before, rejudged = held_out.count(), []
    with Pool() as pool, progress_bar("Reviewing stored problems", len(waiting)) as show:
        for number, pk in enumerate(waiting, 1):
            with editing_problems():
                problem = StoredProblem.objects.filter(pk=pk, is_reviewed=False).first()
                if problem and _review(problem, pool):
                    rejudged.append(pk)
            show(number)
    forget_bundles()
    if count := held_out.count() - held_before:
        warn(f"Stored problems that can refuse a right answer, and are now held out: {count:,}.")
    if rejudged and waits_for_verdicts:
        judge_until_done(Submission.objects.filter(problem__in=rejudged))


def _review(problem: StoredProblem, pool: Pool) -> bool:
    """Says whether it got another checker."""
    try:
        stored = bundle_of(problem)
    except BadSetUp:  # importing it again mends its files, and reviews it
        stored = None
    if stored and stored.kind == "stdio" and stored.held_out and not problem.held_out:
        problem.is_curated = True  # only a curator can have released it
    bundle = completed(reviewed(as_curated(stored, problem)), pool) if stored else None
    has_new_checker = bundle and bundle.kind == "stdio" and tests_hash(bundle) != problem.tests_hash
    if bundle and (has_new_checker or bundle.stated_examples):
        current_host().publish(problem, bundle)
    with transaction.atomic():
        if bundle:
            problem.held_out = bundle.held_out
        if bundle and has_new_checker:
            problem.tests_hash = tests_hash(bundle)
            # It is looser, so no other verdict can change.
            current_host().rejudge(problem.submissions.filter(verdict=Verdict.WA.value))
        problem.is_reviewed = True
        problem.save(update_fields=["held_out", "tests_hash", "is_curated", "is_reviewed"])
        mark_origins_changed([problem.origin])
    return bool(has_new_checker)
