"""Importing a data set. It is read twice, so that bad input leaves nothing half imported."""

import datetime
import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from codearena_dmoj.errors import Conflict, Refused, TooLarge
from codearena_dmoj.hosts import current_host
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.problems.finding import dataset_named
from codearena_dmoj.problems.skips import note_skips
from codearena_dmoj.problems.storing import store_problem
from codearena_dmoj.problems.verifying import Verification, verify
from codearena_dmoj.progress import progress_bar
from codearena_dmoj.storable import storable_text
from codearena_dmoj.submissions.waiting import judge_until_done
from judge_executors.answers import with_reference_outputs
from judge_executors.bundle import content_hash, validate_problem
from judge_executors.cross_check import cross_checked
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.tasks.prompt import full_statement
from problem_importers import Finding, Skipped, Unanswered

NEEDS_SANDBOX = (
    "needs a sandbox, which a site's own process lacks. "
    "Run the standalone `codearena import` with this site's address as --url."
)
NO_ANSWERS = f"its tests have no answers yet. Working them out {NEEDS_SANDBOX}".removesuffix(".")


Versions = dict[str, tuple[str, str]]  # the hashes of source and statement, by folded task id
Keep = Callable[[Problem, str], object]  # stores a finished problem with its source's hash


@dataclass(frozen=True)
class ImportOptions:
    update: bool = False  # may another statement replace the one under an existing name?
    verify: bool = False
    time_references: bool = False
    embargo_until: datetime.date | None = None  # for those that it stores, from their first moment


@dataclass
class ImportReport:
    imported: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    held_out: list[Skipped] = field(default_factory=list)  # imported and judged, but not ranked
    verification: Verification | None = None


def import_problems(
    read: Callable[[], Iterable[Finding]],
    dataset: str,
    options: ImportOptions,
    add_tests: Callable[[list[StoredProblem], Pool], None] | None = None,
) -> ImportReport:
    """`read` gives the same findings each time that it is called."""
    dataset = dataset_named(dataset)
    job = Import(dataset, options, _versions(dataset))
    job.plan(read())
    with Pool() as pool:
        embargo: dict[str, Any] = {"embargo_until": options.embargo_until} if options.embargo_until else {}
        job.store(read(), pool, partial(store_problem, dataset, **embargo))
        if add_tests:
            add_tests(_named_in(job), pool)
        if job.verifies:
            job.report.verification = verify(_named_in(job), pool, options.time_references)
    job.list_held_out(
        StoredProblem.objects.filter(dataset=dataset).order_by("id").values_list("task_id", "held_out")
    )
    note_skips(dataset, job.left_out())
    submissions = Submission.objects.filter(problem__dataset=job.dataset)
    # An import that was stopped while it judged again finds its problems unchanged the next time.
    is_unfinished = job.report.unchanged and submissions.filter(verdict=None).exists()
    if (job.report.updated or is_unfinished) and current_host().has_sandbox:
        judge_until_done(submissions)
    return job.report


def _named_in(job: "Import") -> list[StoredProblem]:
    problems = StoredProblem.objects.filter(dataset=job.dataset).defer("statement").order_by("id")
    return [problem for problem in problems if job.has(problem.task_id)]


def _versions(dataset: str) -> Versions:
    problems = StoredProblem.objects.filter(dataset=dataset).exclude(source_hash="")
    rows = problems.values_list("task_id", "source_hash", "statement").iterator(chunk_size=100)
    return {task_id.casefold(): (source, statement_hash(statement)) for task_id, source, statement in rows}


class Import:
    """Holds only names and hashes, so memory does not grow with the size of the tests."""

    def __init__(self, dataset: str, options: ImportOptions, stored: Versions) -> None:
        has_sandbox = current_host().has_sandbox
        if options.verify and not has_sandbox:
            raise Refused(f"--verify {NEEDS_SANDBOX}")
        self.verifies = options.verify or (options.time_references and has_sandbox)
        self.dataset = dataset
        self.options = options
        self.report = ImportReport()
        self._found: dict[str, str] = {}  # the hash of each problem in the input, by its folded id
        self._to_store: set[str] = set()
        self._stored = stored

    def plan(self, findings: Iterable[Finding]) -> None:
        with progress_bar("Reading", None) as show:
            for number, finding in enumerate(findings, 1):
                show(number)
                if isinstance(finding, Skipped):
                    self.report.skipped.append(finding)
                elif isinstance(finding, Unanswered) and not current_host().has_sandbox:
                    self.report.skipped.append(Skipped(finding.problem.task_id, NO_ANSWERS))
                else:
                    self._plan_one(bundle_in(finding))
        if not self._found and any(each.reason == NO_ANSWERS for each in self.report.skipped):
            raise Refused(f"These tests have no answers yet. Working them out {NEEDS_SANDBOX}")

    def _plan_one(self, bundle: Problem) -> None:
        key, source_hash = bundle.task_id.casefold(), content_hash(bundle)
        if key in self._found:
            if self._found[key] != source_hash:
                raise Conflict(
                    f'The input has two different problems with the id "{bundle.task_id}". '
                    "Import each split on its own, under its own --dataset name."
                )
            self.report.skipped.append(Skipped(bundle.task_id, "it repeats an earlier record"))
            return
        self._found[key] = source_hash
        old_hash, old_statement = self._stored.get(key, (None, None))
        if old_hash == source_hash:
            self.report.unchanged += 1
            return
        if old_hash and old_statement != statement_hash(full_statement(bundle)) and not self.options.update:
            raise Conflict(
                f'The data set "{self.dataset}" already has another problem with the id "{bundle.task_id}". '
                "Give this one another name with --dataset, or replace the old problems with --update."
            )
        self._to_store.add(key)

    def store(self, findings: Iterable[Finding], pool: Pool, keep: Keep) -> None:
        if not self._to_store:
            return
        with progress_bar("Importing", len(self._to_store)) as show:
            for number, finding in enumerate(self._wanted(findings), 1):
                self._store_one(finding, pool, keep)
                show(number)

    def _wanted(self, findings: Iterable[Finding]) -> Iterator[Problem | Unanswered]:
        for finding in findings:
            if (
                not isinstance(finding, Skipped)
                and (key := bundle_in(finding).task_id.casefold()) in self._to_store
            ):
                self._to_store.remove(key)
                yield finding

    def _store_one(self, finding: Problem | Unanswered, pool: Pool, keep: Keep) -> None:
        bundle = bundle_in(finding)
        key = bundle.task_id.casefold()
        try:
            answered = finished(finding, pool)
        except ValueError as error:
            self._skip(bundle, error)
            return
        try:
            keep(answered, self._found[key])
        except TooLarge as error:  # for a remote arena
            self._skip(bundle, error)
            return
        if key in self._stored:
            self.report.updated += 1
        else:
            self.report.imported += 1

    def _skip(self, bundle: Problem, error: Exception) -> None:
        self.report.skipped.append(Skipped(bundle.task_id, str(error)))
        del self._found[bundle.task_id.casefold()]

    def has(self, task_id: str) -> bool:
        """Whether the input had a usable problem of this name."""
        return task_id.casefold() in self._found

    def list_held_out(self, reasons: Iterable[tuple[str, str]]) -> None:
        """From the arena's own problems, as `--verify` and curators have a say too."""
        self.report.held_out = [
            Skipped(name, reason) for name, reason in reasons if reason and self.has(name)
        ]

    def left_out(self) -> list[Skipped]:
        return [each for each in self.report.skipped if not self.has(each.id)]


def finished(finding: Problem | Unanswered, pool: Pool) -> Problem:
    """Raises ValueError, with the reason, if it cannot be judged."""
    bundle = with_reference_outputs(finding.problem, pool) if isinstance(finding, Unanswered) else finding
    validate_problem(bundle)
    return cross_checked(bundle, pool) if current_host().has_sandbox else bundle


def bundle_in(finding: Problem | Unanswered) -> Problem:
    return finding.problem if isinstance(finding, Unanswered) else finding


def statement_hash(statement: str) -> str:
    return hashlib.sha256(" ".join(storable_text(statement).split()).encode()).hexdigest()
