from typing import Any

import click

from codearena_dmoj.analysis.pass_at_k import pass_rates
from codearena_dmoj.analysis.scope import scope_of
from codearena_dmoj.cli.options import filter_options, filters_of, print_json
from codearena_dmoj.common.csv_text import csv_text
from codearena_dmoj.errors import Refused
from codearena_dmoj.wire.paper_table import PaperTable


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "latex", "csv", "json"], False),
    default="markdown",
    show_default=True,
)
@click.option(
    "-k",
    "ks",
    type=click.IntRange(1),
    multiple=True,
    default=[1],
    show_default=True,
    help="It may be repeated.",
)
@click.option("--model", "models", multiple=True, help="Only this account. It may be repeated.")
@click.option("--run", "runs", multiple=True, help="Only this run. It may be repeated.")
@filter_options
def table(
    form: str, ks: tuple[int, ...], models: tuple[str, ...], runs: tuple[str, ...], **options: Any
) -> None:
    """Print the table for a paper: models by data sets, with pass@k and its 95% interval."""
    filters = filters_of(options)
    chosen = [*((model, None) for model in models), *((None, run) for run in runs)] or [(None, None)]
    rates = (row for model, run in chosen for row in pass_rates(scope_of(model, run, filters), ks))
    found = PaperTable.of(list({(row.run_label, row.dataset, row.language): row for row in rates}.values()))
    if form == "json":
        print_json(found.rows())
    elif not found.cells:
        raise Refused(f"No run here has pass@{min(ks)}, which takes so many judged samples of each problem.")
    elif form == "csv":
        rows = found.rows()
        click.echo(csv_text([rows[0].keys(), *(row.values() for row in rows)]), nl=False)
    else:
        click.echo(found.as_latex() if form == "latex" else found.as_markdown(), nl=False)
