"""Writing problems as bundles: the way to move them, hidden tests and all, to another arena."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from codearena_dmoj.accounts.access import unsealed_problems
from codearena_dmoj.common.progress import progress_bar
from codearena_dmoj.errors import Refused
from codearena_dmoj.exports.files import filling
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.lookup import bundle_of, in_dataset
from codearena_dmoj.problems.storage import as_curated
from judge_executors.bundle import write_bundle
from problem_importers import Skipped

NO_BUNDLE = "the arena lacks its tests: they are a DMOJ site's own, or an export withheld them"
CLOSED = "it is private or under embargo; --include-closed writes it all the same"


@dataclass
class BundleReport:
    exported: int = 0
    folders: dict[str, str] = field(default_factory=dict)  # by data set
    skipped: list[Skipped] = field(default_factory=list)


def write_bundles(out: Path, dataset: str | None = None, include_closed: bool = False) -> BundleReport:
    """A folder for each data set, since task ids repeat between them."""
    problems = list(in_dataset(dataset).defer("statement").order_by("id"))
    opened = set(unsealed_problems().values_list("id", flat=True))
    report = BundleReport()
    with filling(out) as folder, progress_bar("Exporting", len(problems)) as show:
        for number, problem in enumerate(problems, 1):
            if not problem.has_bundle:
                report.skipped.append(Skipped(str(problem), NO_BUNDLE))
            elif problem.pk not in opened and not include_closed:
                report.skipped.append(Skipped(str(problem), CLOSED))
            else:
                name = _folder_name(problem.dataset)
                _write(problem, folder / name / problem.code)
                report.folders[problem.dataset] = str(out / name)
                report.exported += 1
            show(number)
        if not report.exported:
            cause = "".join(f" {first.id}: {first.reason}." for first in report.skipped[:1])
            raise Refused(f"There is no problem to write as a bundle.{cause}")
    return report


def _write(problem: StoredProblem, folder: Path) -> None:
    bundle = bundle_of(problem)
    assert bundle
    # `--verify`, a curator and a site's admin change these in the database alone.
    write_bundle(as_curated(bundle, problem), folder)


def _folder_name(dataset: str) -> str:
    """It leads nowhere else, is not hidden, and is no other data set's."""
    return re.sub(r"^\.|[/\\%]", lambda match: f"%{ord(match[0]):02X}", dataset)
