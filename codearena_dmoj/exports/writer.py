"""Writing the open data set."""

import dataclasses
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path

from django.db import connection
from django.utils import timezone

from codearena_dmoj.board.refresh import refresh, scores_as_they_are
from codearena_dmoj.common.progress import progress_bar, warn
from codearena_dmoj.core.audience import for_the_public
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.exports.card import Summary, data_card
from codearena_dmoj.exports.files import Tally, filling, table_writer
from codearena_dmoj.exports.manifest import FORMAT_VERSION, FileType, Manifest, write_manifest
from codearena_dmoj.exports.records import PublicRecords
from codearena_dmoj.exports.tables import TABLES
from codearena_dmoj.problems.lookup import in_dataset, visible_problems

# Django's own transactions would lock out SQLite's writers, and elsewhere see others' commits.
BEGIN_SNAPSHOT = {
    "sqlite": ["BEGIN DEFERRED"],
    "postgresql": ["BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"],
    "mysql": ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "START TRANSACTION READ ONLY"],
}


@for_the_public()
def write_export(out: Path, file_type: FileType, dataset: str | None = None) -> tuple[Manifest, Summary]:
    wanted = in_dataset(dataset)
    if unpublished := wanted.filter(is_unpublished=True).count():
        warn(f"Problems that are left out until you `publish` them to everyone: {unpublished:,}.")
    with filling(out) as folder:
        refresh()
        tallies = {table.name: Tally() for table in TABLES}
        with _snapshot(), scores_as_they_are():
            records = PublicRecords(wanted.filter(id__in=visible_problems().values("id")))
            summary = _write_tables(records, folder, file_type, tallies)
        manifest = Manifest(
            format=FORMAT_VERSION,
            made_by=f"codearena-dmoj {version('codearena-dmoj')}",
            made_at=timezone.now().isoformat(timespec="seconds"),
            file_type=file_type,
            scoring=dataclasses.asdict(arena_settings().rules),
            tables={name: tally.contents for name, tally in tallies.items()},
        )
        write_manifest(manifest, folder)
        (folder / "README.md").write_text(data_card(manifest, summary), encoding="utf-8")
    return manifest, summary


def _write_tables(
    records: PublicRecords, folder: Path, file_type: FileType, tallies: dict[str, Tally]
) -> Summary:
    summary = Summary()
    with ExitStack() as files:
        add = {
            table.name: files.enter_context(table_writer(table, folder, file_type, tallies[table.name]))
            for table in TABLES
        }
        for problem, tests in records.problems():
            summary.note_problem(problem)
            add["problems"](problem)
            for test in tests:
                add["tests"](test)
        for account in records.accounts():
            add["accounts"](account)
        with progress_bar("Exporting", records.submissions.count()) as show:
            for job in records.jobs():
                summary.note_job(job)
                add["jobs"](job)
                show(job["order"])
        for standing in records.ranking():
            add["ranking"](standing)
    return summary


@contextmanager
def _snapshot() -> Iterator[None]:
    """All tables show one moment, while the arena goes on judging."""
    with connection.cursor() as cursor:
        for statement in BEGIN_SNAPSHOT[connection.vendor]:
            cursor.execute(statement)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
