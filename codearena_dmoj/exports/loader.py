"""Loading an export. It is one transaction, and changes nothing that the arena already has."""

import dataclasses
import itertools
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import transaction

from codearena_dmoj.accounts import account_named, add_account, change_account
from codearena_dmoj.board.changes import mark_origins_changed
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import ranking
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.common.progress import progress_bar, warn
from codearena_dmoj.core.host import current_host
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import Conflict, NotFound, Refused
from codearena_dmoj.exports import tables
from codearena_dmoj.exports.bundle_rows import bundle_from
from codearena_dmoj.exports.columns import Record, fields_in
from codearena_dmoj.exports.files import read_table
from codearena_dmoj.exports.job_loader import JobLoader
from codearena_dmoj.exports.manifest import Manifest, read_manifest
from codearena_dmoj.imports.importer import ImportReport
from codearena_dmoj.imports.upgrade import review_stored
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.problems.copies import fingerprints_of, store_fingerprints
from codearena_dmoj.problems.lookup import dataset_named
from codearena_dmoj.problems.storage import free_code, is_a_curators_reason, origin_of
from judge_executors.bundle import content_hash, tests_hash
from judge_executors.problem import Problem
from problem_importers import InputError, Skipped
from scoring.ranks import Standing

NOT_ON_A_SITE = (
    "A DMOJ site ranks only what its own judges judged, so it cannot load an export. "
    "Load it into a standalone arena. To bring the problems here, use `export --format bundle` there "
    "and `import bundle` here."
)
NO_TESTS = "Problems whose tests the export withholds, which are ranked but take no new submissions"
TESTS_NOT_ADDED = "the arena has it without tests, and loading changes nothing; use an empty arena for them"
STANDING = [field.name for field in dataclasses.fields(Standing)]  # older exports have no ratings
CURE = "Load the export into an empty arena."


def load_export(folder: Path) -> ImportReport:
    """The report counts problems. The rest is told on stderr."""
    if not current_host().is_standalone:
        raise Refused(NOT_ON_A_SITE)
    manifest = read_manifest(folder)
    was_empty = not StoredProblem.objects.exists()
    loader = _Loader(folder, manifest)
    with loader.all_or_nothing():
        board = [Standing(*(record[name] for name in STANDING)) for _, record in loader.rows(tables.RANKING)]
        jobs = JobLoader(loader.load_problems(), loader.load_accounts())
        with progress_bar("Loading", None) as show:
            jobs.load(loader.rows(tables.JOBS), show)
        if loader.is_old:
            jobs.sort_into_runs()
        mark_origins_changed(jobs.changed_origins)
    review_stored(waits_for_verdicts=True)
    refresh()
    held_out = (
        StoredProblem.objects.exclude(held_out="").order_by("id").values_list("id", "task_id", "held_out")
    )
    loader.report.held_out = [Skipped(name, reason) for pk, name, reason in held_out if pk in loader.loaded]

    warn(f"Added {jobs.added:,} jobs. {jobs.known:,} were here already.")
    if loader.without_tests:
        warn(f"{NO_TESTS}: {loader.without_tests:,}.")
    if waiting := Submission.objects.filter(verdict=None).count():
        warn(f"{waiting:,} jobs wait for a verdict, which `serve` gives them.")
    scoring = dataclasses.asdict(arena_settings().rules)
    if scoring != manifest.scoring:
        warn(
            "The ranking may differ from the export's: its scoring settings were "
            f"{json.dumps(manifest.scoring)}, and this arena's are {json.dumps(scoring)}."
        )
    elif was_empty and board != ranking(Filters()):
        warn(f"The ranking that follows from these jobs is not the one that {manifest.made_by} exported.")
        if loader.is_old:
            warn("That release ranked problems that can refuse a right answer, and this one holds them out.")
    return loader.report


class _Loader:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._folder = folder
        self._manifest = manifest
        self._published: list[Path] = []
        self.report = ImportReport()
        self.loaded: set[int] = set()
        self.without_tests = 0
        self.is_old = False  # whether release 0.1 wrote it

    def rows(self, table: tables.Table) -> Iterator[tuple[str, Record]]:
        return read_table(table, self._folder, self._manifest)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        with transaction.atomic():
            try:
                yield
            except BaseException:
                # Before the rollback frees their names for other imports.
                for folder in self._published:
                    shutil.rmtree(folder, ignore_errors=True)
                raise

    def load_accounts(self) -> dict[str, int]:
        """By their names in the export. New ones have no token and no password."""
        accounts = {}
        for place, record in self.rows(tables.ACCOUNTS):
            with _blaming(place):
                try:
                    account = account_named(record["name"])
                except NotFound:
                    account = add_account(record["name"], is_human=record["is_human"])
                    fields = fields_in(record, tables.ACCOUNT) | {"name": account.name}
                    change_account(account, **fields)
                if account.is_human != record["is_human"]:
                    kind = "person" if account.is_human else "model"
                    raise Conflict(f'in this arena, "{account.name}" is a {kind}. {CURE}')
            accounts[record["name"]] = account.pk
        return accounts

    def load_problems(self) -> dict[str, tuple[int, str]]:
        """Each one's id and origin here, by its id in the export. That id never becomes a path."""
        problems: dict[str, tuple[int, str]] = {}
        for place, record, tests in self._problems_with_tests():
            with _blaming(place):
                if record["id"] in problems:
                    raise Refused(f'the id "{record["id"][:40]}" is used twice.')
                problem = self._load_problem(
                    record, bundle_from(record, tests) if "judging" in record else None
                )
            problems[record["id"]] = problem.pk, problem.origin
        return problems

    def _problems_with_tests(self) -> Iterator[tuple[str, Record, list[Record]]]:
        """Both tables are in the same order, so one problem's tests are in memory at a time."""
        groups = itertools.groupby(self.rows(tables.TESTS), lambda row: row[1]["problem"])
        group = next(groups, None)
        for place, record in self.rows(tables.PROBLEMS):
            tests = []
            if group and group[0] == record["id"]:
                tests, group = [test for _, test in group[1]], next(groups, None)
            yield place, record, tests
        if group:
            place, _ = next(group[1])
            raise InputError(f"{place}: this test's problem is not in the export, or not in this order.")

    def _load_problem(self, record: Record, bundle: Problem | None) -> StoredProblem:
        problem = StoredProblem(**fields_in(record, tables.PROBLEM))
        problem.dataset = dataset_named(problem.dataset)
        if "is_curated" not in record:
            self.is_old = True
            problem.is_reviewed, problem.is_curated = False, is_a_curators_reason(problem.held_out)
            problem.held_out = problem.held_out or record.get("warning", "")
        if not problem.task_id.strip() or problem.points < 0:
            raise Refused("a problem needs a task id, and points that are not negative.")
        if known := StoredProblem.objects.filter(
            dataset=problem.dataset, task_id__iexact=problem.task_id
        ).first():
            self._compare(known, problem, bundle)
            return known

        host = current_host()
        problem.code = free_code(problem.dataset, problem.task_id)
        problem.origin = origin_of(problem.code, problem.url)
        if bundle:
            self._published.append(host.bundle_folder(problem.code))
            host.publish(problem, bundle)
            problem.source_hash, problem.tests_hash = content_hash(bundle), tests_hash(bundle)
        problem.save()
        store_fingerprints(problem, fingerprints_of(problem.statement, bundle))
        self.report.imported += 1
        self.loaded.add(problem.pk)
        self.without_tests += not bundle
        return problem

    def _compare(self, known: StoredProblem, problem: StoredProblem, bundle: Problem | None) -> None:
        """Results on other tests must not be ranked against this arena's."""
        has_other_tests = bundle and known.has_bundle and known.tests_hash != tests_hash(bundle)
        if has_other_tests or known.statement.split() != problem.statement.split():
            what = "other tests" if has_other_tests else "another statement"
            raise Conflict(f"this arena has {known} with {what}. {CURE}")
        if bundle and not known.has_bundle:
            self.report.skipped.append(Skipped(known.task_id, TESTS_NOT_ADDED))
        else:
            self.report.unchanged += 1


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except (Refused, ValueError) as error:
        raise InputError(f"{place}: {str(error).rstrip('.')}.") from None
