import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from codearena_dmoj.analysis.checkpoints import take_monthly_checkpoints
from codearena_dmoj.board.contests import ranking_for
from codearena_dmoj.board.filters import RankingFilters
from codearena_dmoj.board.notes import board_note, published_note
from codearena_dmoj.board.ranking import as_csv
from codearena_dmoj.board.scores import rebuild
from codearena_dmoj.cli.options import (
    filter_options,
    filters_of,
    placing_option,
    print_json,
    published_option,
)
from codearena_dmoj.cli.remote import url_options
from codearena_dmoj.cli.tables import print_rows
from codearena_dmoj.common.progress import printable
from scoring.ranks import BoundedStanding, PublishedStanding, RatedStanding

if TYPE_CHECKING:
    from codearena_dmoj.arenas.remote import RemoteArena

RATING_LEGEND = "Rating: 1500 is average, and 400 more is ten times the odds of a pass."


@click.command()
@click.option("--format", "form", type=click.Choice(["table", "json", "csv"], False), default="table")
@click.option("--json", "form", flag_value="json", help="The same as --format json.")
@published_option
@placing_option
@filter_options
@click.option("--contest", metavar="KEY", help=RankingFilters.model_fields["contest"].description)
@url_options
def ranking(
    remote: "RemoteArena | None",
    form: str | None,
    published: bool,
    models: tuple[str, ...],
    contest: str | None,
    **options: Any,
) -> None:
    """Print the board, or the published field."""
    if models and not published:
        raise click.UsageError("--model needs --published.")
    if contest and published:
        raise click.UsageError("The published field has no contests.")
    query = RankingFilters(contest=contest, **options)
    standings: Any
    if remote:
        standings = remote.published_ranking(query.filters(), models) if published else remote.ranking(query)
    elif published:
        from codearena_dmoj.analysis.published import published_ranking  # the board needs none of it

        standings = published_ranking(query.filters(), models)
    else:
        filters_of(options)  # it refuses an unknown data set
        take_monthly_checkpoints()
        standings = ranking_for(None, query)
    if form == "json":
        print_json([dataclasses.asdict(standing) for standing in standings])
    elif form == "csv":
        click.echo(as_csv(standings), nl=False)
    elif published:
        _print_published(standings)
    else:
        print_table(standings, is_contest=bool(query.contest))


@click.command()
def rescore() -> None:
    """Work out every score again from the attempts. The board should not change."""
    rebuild()
    click.echo("Rescored.")


def print_table(standings: Sequence[BoundedStanding], is_contest: bool = False) -> None:
    """Of the board, or of a checkpoint, which has no ratings. In a contest, skipping a problem is fair."""
    if not standings:
        click.echo("Nobody is on the board yet.")
        return
    rated = [row for row in standings if isinstance(row, RatedStanding)]
    if not is_contest and (note := board_note(rated)):
        click.echo(printable(note) + "\n")
    headings = ["Rank", "Account", "Points", "95% interval", "CS", "ES", "Solved", "Coverage"]
    rows = [
        [
            _rank(row),
            row.account,
            f"{row.points:.2f}",
            f"{row.points_low:.1f}-{row.points_high:.1f}",
            f"{row.challenge:.2f}",
            f"{row.efficiency:.2f}",
            f"{row.solved}/{row.attempted}",
            f"{row.coverage:.0%}",
        ]
        for row in standings
    ]
    legend = "CS: Challenge Score. ES: Efficiency Score. Brackets and ± give 95% intervals."
    if len(rated) > 1:
        headings.append("Rating")
        rows = [[*cells, _rating(row)] for cells, row in zip(rows, rated, strict=True)]
        legend += f"\n{RATING_LEGEND}"
    print_rows(headings, rows, legend)


def _print_published(standings: list[PublishedStanding]) -> None:
    if not standings:
        click.echo("There are no such published results. `import results` loads some.")
        return
    print_rows(
        ("Rank", "Account", "Rating", "Pass rate", "Problems"),
        ((_rank(row), row.account, _rating(row), f"{row.pass_rate:.1%}", row.attempted) for row in standings),
        f"Brackets and ± give 95% intervals.\n{RATING_LEGEND}",
    )
    if note := published_note(standings):
        click.echo(note)
    for row in standings:
        if row.judged_on:
            place = f"{row.rank} of {len(standings)} ({row.rank_best} to {row.rank_worst})"
            click.echo(
                printable(f"{row.account} ranks {place}, on {row.attempted} problems of {row.judged_on}.")
            )


def _rank(row: BoundedStanding) -> str:
    return f"{row.rank} ({row.rank_best}-{row.rank_worst})"


def _rating(row: RatedStanding) -> str:
    return f"{row.rating:.0f} ±{row.rating_high - row.rating:.0f}"
