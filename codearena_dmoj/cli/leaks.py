from dataclasses import asdict
from typing import Any

import click

from codearena_dmoj.analysis.leaks import AdjustedStanding, Suspicion, leak_report, published_suspicions
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.cli.options import (
    filter_options,
    json_option,
    placing_option,
    print_json,
    published_option,
)
from codearena_dmoj.cli.tables import print_rows
from codearena_dmoj.common.progress import printable

PROBLEMS_SHOWN = 10


@click.command()
@click.option("--board", is_flag=True, help="Print only the leak-adjusted board.")
@published_option
@placing_option
@filter_options
@json_option
def leaks(board: bool, published: bool, models: tuple[str, ...], as_json: bool, **filters: Any) -> None:
    """List the models that may have seen problems before, with the evidence.

    --model and the filters need --published.
    """
    adjusted: list[AdjustedStanding] = []
    if published:
        if board:
            raise click.UsageError(
                "Published results have no points to adjust. Try `ranking --published --since`."
            )
        suspicions = published_suspicions(Filters(**filters), models)
    elif models or any(filters.values()):
        raise click.UsageError("--model and the filters need --published.")
    else:
        report = leak_report(may_lag=False)
        suspicions, adjusted = report.suspicions, report.adjusted
    if as_json:
        print_json(list(map(asdict, adjusted) if board else map(asdict, suspicions)))
    elif board:
        _print_board(adjusted)
    elif suspicions:
        for suspicion in suspicions:
            _print_suspicion(suspicion)
        click.echo("These are suspicions, not proof: a specialist can look the same.")
        if adjusted:
            click.echo()
            _print_board(adjusted)
    else:
        click.echo("No leak is suspected. That rules none out: a small field gives little evidence.")


def _print_suspicion(suspicion: Suspicion) -> None:
    click.echo(suspicion.account)
    for evidence in suspicion.evidence:
        click.echo(printable(f"  {evidence.summary} Corrected p = {evidence.p_value:.1g}"))
    more = len(suspicion.problems) - PROBLEMS_SHOWN
    shown = printable(", ".join(suspicion.problems[:PROBLEMS_SHOWN]))
    click.echo(f"  Problems: {shown}{f' and {more} more' if more > 0 else ''}\n")


def _print_board(board: list[AdjustedStanding]) -> None:
    print_rows(
        ("Adjusted rank", "Account", "Adjusted points", "Rank", "Points", "Suspected"),
        (
            (
                row.rank,
                row.account,
                f"{row.points:.2f}",
                row.paper_rank,
                f"{row.paper_points:.2f}",
                "yes" if row.is_suspected else "",
            )
            for row in board
        ),
    )
