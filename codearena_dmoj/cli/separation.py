from dataclasses import asdict
from typing import Any

import click

from codearena_dmoj.analysis.separation import MIN_ATTEMPTERS, Separation, separations
from codearena_dmoj.cli.options import filter_options, filters_of, json_option, print_json, published_option
from codearena_dmoj.cli.tables import print_rows

BEST_SHOWN = 10


@click.command()
@published_option
@filter_options
@json_option
def separation(published: bool, as_json: bool, **filters: Any) -> None:
    """List the problems that best tell strong accounts from weak ones, and those that look broken."""
    found = separations(filters_of(filters, published), published)
    if as_json:
        print_json(list(map(asdict, found)))
    elif not found:
        click.echo(f"No problem has been attempted by {MIN_ATTEMPTERS} accounts.")
    else:
        click.echo(f"Of {len(found):,} problems, these separate best. --json lists all.")
        _print_problems(found[:BEST_SHOWN])
        if broken := [each for each in reversed(found) if each.looks_broken]:
            click.echo(
                "\nThese look broken, since the weak pass them more than the strong. Check their tests."
            )
            _print_problems(broken)
        else:
            click.echo("\nNone looks broken. In a small field, few would show.")


def _print_problems(problems: list[Separation]) -> None:
    print_rows(
        ("Task", "Data set", "Accounts", "Weaker half", "Stronger half", "Separation"),
        (
            (
                each.task_id,
                each.dataset,
                each.attempted,
                f"{each.weak_pass_rate:.0%}",
                f"{each.strong_pass_rate:.0%}",
                f"{each.separation:+.2f}",
            )
            for each in problems
        ),
    )
