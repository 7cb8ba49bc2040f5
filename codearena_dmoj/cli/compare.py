from dataclasses import asdict
from typing import Any

import click

from codearena_dmoj.analysis.comparison import comparison
from codearena_dmoj.analysis.pass_at_k import USUAL_KS, Sampling, pass_rates
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.cli.options import filter_options, json_option, print_json
from codearena_dmoj.cli.tables import print_rows
from codearena_dmoj.problems.lookup import in_dataset


@click.command()
@click.argument("first")
@click.argument("second")
@filter_options
@json_option
def compare(first: str, second: str, as_json: bool, **filters: Any) -> None:
    """Compare two accounts on the problems that both tried."""
    found = comparison(first, second, _filters(filters))
    if as_json:
        print_json(asdict(found))
        return
    if not found.problems:
        click.echo("They have tried no problem in common.")
        return
    rows = [
        (found.first, f"{found.first_points:.2f}", found.both_solved + found.only_first, found.only_first),
        (
            found.second,
            f"{found.second_points:.2f}",
            found.both_solved + found.only_second,
            found.only_second,
        ),
    ]
    print_rows(("Account", "Points", "Solved", "Only it solved"), rows)
    click.echo(
        f"On {found.problems} shared problems the gap is {found.gap:+.2f} points "
        f"(95% interval {found.gap_low:+.2f} to {found.gap_high:+.2f}, p = {found.p_value:.3f})."
    )
    click.echo(f"{found.leader} is ahead." if found.leader else "That may well be chance.")


@click.command("pass-at-k")
@click.option("-k", "ks", type=click.IntRange(1), multiple=True, default=USUAL_KS, show_default=True)
@filter_options
@json_option
def pass_at_k(ks: tuple[int, ...], as_json: bool, **filters: Any) -> None:
    """Print each model's unbiased pass@k, from all its samples."""
    rates = pass_rates(_filters(filters), ks=ks)
    if as_json:
        print_json([asdict(Sampling(*each)) for each in rates.items()])
        return
    rows = []
    for account, own in rates.items():
        cells = {rate.k: f"{rate.rate:.1%} ({rate.problems})" for rate in own}
        rows.append([account, *(cells.get(k, "-") for k in ks)])
    caption = "In brackets: the problems with at least k samples."
    print_rows(["Account", *(f"pass@{k}" for k in ks)], rows, caption)


def _filters(options: dict[str, Any]) -> Filters:
    filters = Filters(**options)
    in_dataset(filters.dataset)  # a misspelt name should not look like an empty board
    return filters
