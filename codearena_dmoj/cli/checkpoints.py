from dataclasses import asdict

import click

from codearena_dmoj.analysis import checkpoints
from codearena_dmoj.analysis.comparison import ranked_account
from codearena_dmoj.cli.options import json_option, print_json
from codearena_dmoj.cli.ranking import print_table
from codearena_dmoj.cli.tables import print_rows

MINUTE = "%Y-%m-%d %H:%M UTC"


@click.group()
def checkpoint() -> None:
    """Freeze the board, and read frozen ones. Each past month has one."""


@checkpoint.command()
@click.argument("name", required=False)
@json_option
def take(name: str | None, as_json: bool) -> None:
    """Freeze the board as it is now. NAME is the date and time by default."""
    _show(checkpoints.take_checkpoint(name), as_json)


@checkpoint.command()
@click.argument("name")
@json_option
def show(name: str, as_json: bool) -> None:
    """Print a frozen board."""
    _show(checkpoints.frozen_board(name), as_json)


@checkpoint.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the checkpoints, the oldest first."""
    found = checkpoints.checkpoints()
    if as_json:
        print_json(list(map(asdict, found)))
        return
    rows = ((each.name, f"{each.as_of:{MINUTE}}", each.accounts, each.problems) for each in found)
    print_rows(("Checkpoint", "As of", "Accounts", "Problems"), rows)


@checkpoint.command()
@click.argument("account")
@json_option
def history(account: str, as_json: bool) -> None:
    """Print an account's standing at each checkpoint."""
    found = checkpoints.history(ranked_account(account))
    if as_json:
        print_json(list(map(asdict, found)))
        return
    rows = (
        (
            row.checkpoint,
            f"{row.as_of:{MINUTE}}",
            row.rank,
            f"{row.points:.2f}",
            f"{row.solved}/{row.attempted}",
        )
        for row in found
    )
    print_rows(("Checkpoint", "As of", "Rank", "Points", "Solved"), rows)


def _show(board: checkpoints.FrozenBoard, as_json: bool) -> None:
    if as_json:
        print_json(asdict(board))
        return
    click.echo(f"Checkpoint {board.name}, as of {board.as_of:{MINUTE}}\nSHA-256 {board.digest}")
    print_table(board.standings)
    if board.withheld:
        click.echo(f"Rows withheld, as their accounts are no longer ranked: {board.withheld}")
