"""Importing a data set. It is read twice, so that bad input leaves nothing half imported."""

import datetime
import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.common.findings import settled
from codearena_dmoj.common.progress import progress_bar, warn
from codearena_dmoj.core.host import NEEDS_SANDBOX, current_host
from codearena_dmoj.errors import Conflict, Refused, TooLarge
from codearena_dmoj.imports.completion import completed
from codearena_dmoj.imports.verification import Verification, verify
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.bundle_zip import unzipped, zipped
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.problems.storage import statement_hash
from codearena_dmoj.wire.replies import ProblemSummary, ProblemVersion
from judge_executors.bundle import content_hash
from judge_executors.judge_python import judge_python
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.scratch import scratch_folder
from judge_executors.statements import full_statement
from problem_importers.findings import Finding, Found, Skipped, Unanswered, Untimed, problem_in

UNSETTLED: dict[type, str] = {
    Unanswered: f"its tests have no answers yet. Working them out {NEEDS_SANDBOX}".removesuffix("."),
    Untimed: f"it states no time limit. Timing its accepted programs {NEEDS_SANDBOX}".removesuffix("."),
}


@dataclass(frozen=True)
class ImportOptions:
    update: bool = False  # may another statement replace the one under an existing name?
    verify: bool = False
    time_references: bool = False
    embargo_until: datetime.date | None = None  # for those that it stores, from their first moment
    is_dry_run: bool = False


@dataclass
class ImportReport:
    imported: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    held_out: list[Skipped] = field(default_factory=list)  # imported and judged, but not ranked
    verification: Verification | None = None


def import_problems(
    arena: AnyArena,
    read: Callable[[], Iterable[Finding]],
    dataset: str,
    options: ImportOptions,
    add_tests: Callable[["Imported"], None] | None = None,
) -> ImportReport:
    """`read` gives the same findings each time that it is called."""
    if options.verify or add_tests:
        judge_python()  # first, so that a site then imports as a standalone arena does
    work = _Import(arena, dataset, options)
    work.plan(read())
    if options.is_dry_run:
        return work.forecast()
    verifies = options.verify or (options.time_references and current_host().has_sandbox)
    with Pool() as pool, scratch_folder("import") as scratch:
        needs_copies = (verifies or add_tests) and not arena.is_local
        imported = Imported(work, pool, Path(scratch) if needs_copies else None)
        work.store(read(), imported)
        if needs_copies:
            imported.copy_the_rest(read())
        if add_tests:
            add_tests(imported)
        if verifies:
            problems = imported.problems()
            work.report.verification = verify(arena, problems, imported.bundle, pool, options.time_references)
        # From the arena, as `--verify` and curators have a say too.
        work.report.held_out = [
            Skipped(each.task_id, each.held_out) for each in imported.problems() if each.held_out
        ]
    if work.extended:
        warn(
            f"Problems that now have EvalPlus's tests: {work.extended:,}. Samples are judged on those, "
            "and figures are given for base and plus side by side. Points need both."
        )
    arena.finish_import(dataset, [each for each in work.report.skipped if not work.source_hash(each.id)])
    return work.report


class Imported:
    """The input's problems, as the arena has them now.

    Asking a remote arena for tests would stop the curator's own attempts from counting, so it keeps copies.
    """

    def __init__(self, work: "_Import", pool: Pool, folder: Path | None) -> None:
        self.pool, self._work, self._folder = pool, work, folder
        self._copies: dict[str, Path] = {}

    def problems(self) -> list[ProblemSummary]:
        found = self._work.arena.problems(self._work.dataset) if self._work.found else []
        return [each for each in found if self._work.source_hash(each.task_id)]

    def bundle(self, problem: ProblemSummary) -> Problem | None:
        if not self._folder:
            return bundle_of(StoredProblem.objects.defer("statement").get(code=problem.id))
        copy = self._copies.get(problem.task_id.casefold())
        return unzipped(copy) if copy else None

    def store(self, problem: Problem) -> None:
        work = self._work
        work.arena.store(work.dataset, problem, work.source_hash(problem.task_id), work.options.embargo_until)
        self._copy(problem)

    def copy_the_rest(self, findings: Iterable[Finding]) -> None:
        """Those that the arena had already."""
        for finding in findings:
            if isinstance(finding, Skipped):
                continue
            task_id = problem_in(finding).task_id
            if self._work.source_hash(task_id) and task_id.casefold() not in self._copies:
                with suppress(ValueError):  # its reference cannot run on this machine
                    self._copy(_finished(finding, self.pool))

    def _copy(self, problem: Problem) -> None:
        if self._folder:
            path = self._copies.setdefault(problem.task_id.casefold(), self._folder / str(len(self._copies)))
            path.write_bytes(zipped(problem))


class _Import:
    """Holds only names and hashes, so memory does not grow with the size of the tests."""

    def __init__(self, arena: AnyArena, dataset: str, options: ImportOptions) -> None:
        self.arena, self.dataset, self.options = arena, dataset, options
        self.report = ImportReport()
        self.found: dict[str, str] = {}  # the hash of each usable problem in the input, by its folded id
        self._to_store: set[str] = set()
        self._stored = {each.task_id.casefold(): each for each in arena.versions(dataset)}
        self.extended = 0  # problems that gain EvalPlus's tests

    def source_hash(self, task_id: str) -> str:
        """Empty unless the input had a usable problem of this name."""
        return self.found.get(task_id.casefold(), "")

    def plan(self, findings: Iterable[Finding]) -> None:
        with progress_bar("Reading", None) as show:
            for number, finding in enumerate(findings, 1):
                show(number)
                if isinstance(finding, Skipped):
                    self.report.skipped.append(finding)
                elif type(finding) in UNSETTLED and not current_host().has_sandbox:
                    self.report.skipped.append(Skipped(problem_in(finding).task_id, UNSETTLED[type(finding)]))
                else:
                    self._plan_one(finding)
        unsettled = (each for each in self.report.skipped if each.reason in UNSETTLED.values())
        if not self.found and (first := next(unsettled, None)):
            raise Refused(f"Nothing can be imported here. {first.id}: {first.reason}.")

    def _plan_one(self, finding: Found) -> None:
        bundle = problem_in(finding)
        try:
            key, source_hash = bundle.task_id.casefold(), _source_hash(finding)
        except ValueError as error:
            self.report.skipped.append(Skipped(bundle.task_id, str(error)))
            return
        if key in self.found:
            if self.found[key] != source_hash:
                raise Conflict(
                    f'The input has two different problems with the id "{bundle.task_id}". '
                    "Import each split on its own, under its own --dataset name."
                )
            self.report.skipped.append(Skipped(bundle.task_id, "it repeats an earlier record"))
            return
        self.found[key] = source_hash
        old = self._stored.get(key)
        if old and old.source_hash == source_hash:
            self.report.unchanged += 1
            return
        if old and _extends(bundle, old):
            self.extended += 1
        elif old and not self.options.update and (difference := _difference(bundle, old)):
            raise Conflict(
                f'The data set "{self.dataset}" already has {difference} with the id "{bundle.task_id}". '
                "Give this one another name with --dataset, or replace the old problems with --update."
            )
        self._to_store.add(key)
        if bundle.held_out:
            self.report.held_out.append(Skipped(bundle.task_id, bundle.held_out))

    def forecast(self) -> ImportReport:
        """From the plan alone. What only running code can show is not in it."""
        self.report.updated = len(self._to_store & self._stored.keys())
        self.report.imported = len(self._to_store) - self.report.updated
        return self.report

    def store(self, findings: Iterable[Finding], imported: Imported) -> None:
        if not self._to_store:
            return
        with progress_bar("Importing", len(self._to_store)) as show:
            for number, finding in enumerate(self._wanted(findings), 1):
                self._store_one(finding, imported)
                show(number)

    def _wanted(self, findings: Iterable[Finding]) -> Iterator[Found]:
        for finding in findings:
            if (
                not isinstance(finding, Skipped)
                and (key := problem_in(finding).task_id.casefold()) in self._to_store
            ):
                self._to_store.remove(key)
                yield finding

    def _store_one(self, finding: Found, imported: Imported) -> None:
        bundle = problem_in(finding)
        key = bundle.task_id.casefold()
        try:
            imported.store(_finished(finding, imported.pool))
        except (
            ValueError,
            TooLarge,
        ) as error:  # it cannot be judged, or is too large for a bundle or a request
            self._skip(bundle, error)
            return
        if key in self._stored:
            self.report.updated += 1
        else:
            self.report.imported += 1

    def _skip(self, bundle: Problem, error: Exception) -> None:
        self.report.skipped.append(Skipped(bundle.task_id, str(error)))
        del self.found[bundle.task_id.casefold()]


def _finished(finding: Found, pool: Pool) -> Problem:
    """Raises ValueError, with the reason, if it cannot be judged."""
    return completed(settled(finding, pool), pool)


def _source_hash(finding: Found) -> str:
    """Raises ValueError for a large case that cannot be read."""
    digest = content_hash(problem_in(finding))
    return (
        hashlib.sha256(f"{digest}{finding.rule}".encode()).hexdigest()
        if isinstance(finding, Untimed)
        else digest
    )


def _extends(bundle: Problem, old: ProblemVersion) -> bool:
    """As HumanEval+ does HumanEval. It rewords a few problems, but keeps the names of their functions."""
    return bool(bundle.base_case_count) and old.kind == "script" and old.title == bundle.title


def _difference(bundle: Problem, old: ProblemVersion) -> str | None:
    """What must not be replaced unasked."""
    if old.statement_hash != statement_hash(full_statement(bundle)):
        return "another problem"
    if old.base_case_count and not bundle.base_case_count:
        return "a problem with base and plus tests"
    return "a problem with tests of another kind" if old.kind != bundle.kind else None
