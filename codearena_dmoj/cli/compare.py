from dataclasses import asdict
from typing import Any

import click

from codearena_dmoj.analysis.comparison import Comparison, comparison
from codearena_dmoj.analysis.published import published_comparison
from codearena_dmoj.cli.options import filter_options, filters_of, json_option, print_json, published_option
from codearena_dmoj.cli.tables import print_rows
from codearena_dmoj.common.progress import printable


@click.command()
@click.argument("first")
@click.argument("second")
@published_option
@filter_options
@json_option
def compare(first: str, second: str, published: bool, as_json: bool, **filters: Any) -> None:
    """Compare two accounts or runs on the problems that both tried, and list those that only one solved.

    Name a run by its number, its name, or MODEL@NAME. With --published, either may be a published model.
    """
    found = (published_comparison if published else comparison)(first, second, filters_of(filters, published))
    if as_json:
        print_json(asdict(found))
    elif found.problems:
        _print_comparison(found)
    else:
        click.echo("They have tried no problem in common.")


def _print_comparison(found: Comparison) -> None:
    sides = (
        (found.first, found.first_rate, found.only_first_ids),
        (found.second, found.second_rate, found.only_second_ids),
    )
    rows = ((name, f"{rate:.1%}", found.both_solved + len(own), len(own)) for name, rate, own in sides)
    print_rows(("Name", "Pass rate", "Solved", "Only it solved"), rows)
    click.echo(
        f"On {found.problems} shared problems the gap is {found.gap * 100:+.1f} percentage points "
        f"(95% interval {found.gap_low * 100:+.1f} to {found.gap_high * 100:+.1f}, p = {found.p_value:.3g})."
    )
    click.echo(f"{found.leader} is ahead." if found.leader else "That may well be chance.")
    for name, _, own in sides:
        if own:
            click.echo(printable(f"Only {name} solved: {', '.join(own)}"))
