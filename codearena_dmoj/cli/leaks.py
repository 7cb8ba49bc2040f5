from dataclasses import asdict

import click

from codearena_dmoj.analysis.leaks import AdjustedStanding, Suspicion, leak_report
from codearena_dmoj.cli.options import json_option, print_json
from codearena_dmoj.cli.tables import print_rows
from codearena_dmoj.common.progress import printable

PROBLEMS_SHOWN = 10


@click.command()
@click.option("--board", is_flag=True, help="Print only the leak-adjusted board.")
@json_option
def leaks(board: bool, as_json: bool) -> None:
    """List the models that may have seen problems before, with the evidence."""
    report = leak_report(may_lag=False)
    if as_json:
        print_json(list(map(asdict, report.adjusted) if board else map(asdict, report.suspicions)))
    elif board:
        _print_board(report.adjusted)
    elif report.suspicions:
        for suspicion in report.suspicions:
            _print_suspicion(suspicion)
        click.echo("These are suspicions, not proof: a specialist can look the same.\n")
        _print_board(report.adjusted)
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
