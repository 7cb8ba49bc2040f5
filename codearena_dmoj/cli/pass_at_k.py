from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

import click

from codearena_dmoj.analysis.pass_at_k import pass_rates
from codearena_dmoj.analysis.scope import scope_of
from codearena_dmoj.cli.options import filters_of, json_option, print_json, scope_options
from codearena_dmoj.cli.tables import print_rows
from codearena_dmoj.wire.figures import READINGS_NOTE, RunRates
from scoring.pass_at_k import USUAL_KS, PassAtK


@click.command("pass-at-k")
@click.option("-k", "ks", type=click.IntRange(1), multiple=True, default=USUAL_KS, show_default=True)
@scope_options
@json_option
def pass_at_k(ks: tuple[int, ...], model: str | None, run: str | None, as_json: bool, **filters: Any) -> None:
    """Print the unbiased pass@k of each run, for each data set and language."""
    rows = pass_rates(scope_of(model, run, filters_of(filters)), ks)
    if as_json:
        print_json(list(map(asdict, rows)))
    elif rows:
        print_pass_rates(rows)
    else:
        click.echo("No model has a judged sample here yet.")


def print_pass_rates(rows: Sequence[RunRates]) -> None:
    lines = [(row, *each) for row in rows for each in row.readings()]
    ks = sorted({each.k for *_, figures in lines for each in figures})
    print_rows(
        ["Run", "Data set", "Language", "Problems", *(f"pass@{k}" for k in ks)],
        (
            [row.run_label, name, row.language, problems, *_cells(figures, ks)]
            for row, name, problems, figures in lines
        ),
        "A k is left out unless every problem of the row has k samples. "
        + READINGS_NOTE * (len(lines) > len(rows)),
    )


def _cells(figures: list[PassAtK], ks: list[int]) -> Iterator[str]:
    rates = {each.k: f"{each.rate:.1%}" for each in figures}
    return (rates.get(k, "-") for k in ks)
