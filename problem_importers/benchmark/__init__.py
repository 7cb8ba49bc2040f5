"""A benchmark of one's own: JSON Lines, or a folder for each problem.

Its author can mend it, so any mistake stops the import, where other formats skip the problem.
"""

from collections.abc import Iterator
from pathlib import Path

from problem_importers.benchmark.folders import problem_folders, row_of
from problem_importers.benchmark.record import Record, problem_of
from problem_importers.findings import Finding, InputError, Skipped
from problem_importers.records import converted
from problem_importers.rows import read_rows


def read(path: Path) -> Iterator[Finding]:
    folders = problem_folders(path)
    places: dict[str, str] = {}
    for row in map(row_of, folders) if folders else read_rows(path):
        record = row.parse(Record, "a problem of a benchmark")
        if (first := places.setdefault(record.task_id.casefold(), row.place)) != row.place:
            raise InputError(f'{row.place}: the task id "{record.task_id}" is also that of {first}.')
        finding = converted(record, problem_of)
        if isinstance(finding, Skipped):
            raise InputError(f"{row.place}: {finding.reason.rstrip('.')}.")
        yield finding
