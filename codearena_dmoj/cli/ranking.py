import dataclasses
from typing import Any

import click

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import as_csv
from codearena_dmoj.board.scores import rebuild
from codearena_dmoj.cli.options import filter_options, print_json
from codearena_dmoj.cli.remote import remote_options
from codearena_dmoj.cli.tables import print_rows
from scoring.ranks import BoundedStanding


@click.command()
@click.option("--format", "form", type=click.Choice(["table", "json", "csv"], False), default="table")
@click.option("--json", "form", flag_value="json", help="The same as --format json.")
@filter_options
@remote_options
def ranking(arena: AnyArena, form: str | None, **filters: Any) -> None:
    """Print the board."""
    standings = arena.ranking(Filters(**filters))
    if form == "json":
        print_json([dataclasses.asdict(standing) for standing in standings])
    elif form == "csv":
        click.echo(as_csv(standings), nl=False)
    else:
        print_table(standings)


@click.command()
def rescore() -> None:
    """Work out every score again from the attempts. The board should not change."""
    rebuild()
    click.echo("Rescored.")


def print_table(standings: list[BoundedStanding]) -> None:
    if not standings:
        click.echo("Nobody is on the board yet.")
        return
    print_rows(
        ("Rank", "Account", "Points", "95% interval", "CS", "ES", "Solved", "Coverage"),
        (
            (
                f"{row.rank} ({row.rank_best}-{row.rank_worst})",
                row.account,
                f"{row.points:.2f}",
                f"{row.points_low:.1f}-{row.points_high:.1f}",
                f"{row.challenge:.2f}",
                f"{row.efficiency:.2f}",
                f"{row.solved}/{row.attempted}",
                f"{row.coverage:.0%}",
            )
            for row in standings
        ),
        "CS: Challenge Score. ES: Efficiency Score. In brackets: the rank's 95% interval.",
    )
