import dataclasses
import shlex
from pathlib import Path
from typing import Literal

import click

from codearena_dmoj.cli.options import dataset_option, json_option, print_json
from codearena_dmoj.common.progress import printable, warn
from codearena_dmoj.exports.bundles import BundleReport, write_bundles
from codearena_dmoj.exports.writer import write_export

MAX_LISTED = 20


@click.command()
@click.argument("out", type=click.Path(path_type=Path))
@click.option(
    "--format",
    "form",
    type=click.Choice(["parquet", "jsonl", "bundle"], case_sensitive=False),
    default="parquet",
    show_default=True,
)
@dataset_option
@click.option("--include-closed", is_flag=True, help="Bundles only: private and embargoed problems too.")
@json_option
def export(
    out: Path,
    form: Literal["parquet", "jsonl", "bundle"],
    dataset: str | None,
    include_closed: bool,
    as_json: bool,
) -> None:
    """Write problems, tests, submissions and the ranking as an open data set, or the problems as bundles.

    OUT is a new or empty folder. `import export` and `import bundle` read what is written.
    """
    out = out.expanduser()
    if form == "bundle":
        _report_bundles(write_bundles(out, dataset, include_closed), as_json)
        return
    if include_closed:
        raise click.UsageError(
            "--include-closed is for --format bundle. The data set holds only what is public."
        )
    manifest, summary = write_export(out, form, dataset)
    counts = {name: contents.rows for name, contents in manifest.tables.items()}
    for (table, reason), count in sorted(summary.withheld.items()):
        warn(f"Withheld from {count:,} of the {table}: {reason}.")
    if as_json:
        print_json(counts)
    else:
        rows = ", ".join(f"{name} {count:,}" for name, count in counts.items())
        click.echo(printable(f"Wrote {out}. Rows: {rows}."))


def _report_bundles(report: BundleReport, as_json: bool) -> None:
    if as_json:
        print_json(dataclasses.asdict(report))
        return
    for note in report.skipped[:MAX_LISTED]:
        warn(f"Skipped {note.id}: {note.reason}.")
    click.echo(
        f"Exported {report.exported}, skipped {len(report.skipped)}. The bundles hold the hidden tests."
    )
    click.echo("Read them in another arena with:")
    for dataset, folder in report.folders.items():
        click.echo(printable(f"  import bundle {shlex.quote(folder)} --dataset {shlex.quote(dataset)}"))
