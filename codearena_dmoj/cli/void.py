import click

from codearena_dmoj.accounts import account_named
from codearena_dmoj.submissions import voids


@click.command()
@click.argument("account")
@click.option("--reason", required=True, help="It is kept with each submission.")
@click.option("--run", "run_id", type=click.IntRange(1, 2**62), help="Only this run, by its number.")
@click.option("--dataset", help="Only the problems of this data set.")
def void(account: str, reason: str, run_id: int | None, dataset: str | None) -> None:
    """Take an account's submissions off the board. They are kept, and its next attempts count."""
    click.echo(f"Submissions voided: {voids.void(account_named(account), reason, run_id, dataset)}")
