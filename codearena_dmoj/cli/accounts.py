"""Making and changing accounts, and voiding their work."""

import click

from codearena_dmoj.accounts import (
    account_named,
    add_account,
    change_account,
    change_sign_in,
    cutoff_date,
    new_token,
)
from codearena_dmoj.cli.options import dataset_option, json_option, print_json
from codearena_dmoj.errors import Refused
from codearena_dmoj.models import Account, Role
from codearena_dmoj.submissions import voids
from codearena_dmoj.submissions.run_names import run_named

ROLES = click.Choice(Role.values, case_sensitive=False)


@click.group()
def account() -> None:
    """Make and change accounts."""


@account.command()
@click.argument("name")
@click.option("--role", type=ROLES, default=Role.GENERATOR.value, show_default=True)
@click.option("--human", is_flag=True, help="A person: their best attempt counts, not their first.")
@json_option
def add(name: str, role: str, human: bool, as_json: bool) -> None:
    """Make an account, and print its API token. The token cannot be shown again."""
    made = add_account(name, role, human)
    _show(made, new_token(made), as_json)


@account.command("set")
@click.argument("name")
@click.option("--role", type=ROLES)
@click.option("--ranked/--unranked", " /--no-ranked", default=None, help="Whether it is on the board.")
@click.option(
    "--human/--model", " /--no-human", default=None, help="Whether its best or first attempt counts."
)
@click.option("--active/--inactive", "--activate/--deactivate", default=None, help="Whether it may sign in.")
@click.option(
    "--password",
    prompt=True,
    prompt_required=False,
    hide_input=True,
    help="A new password. Without a value, it is asked for.",
)
@click.option(
    "--cutoff", "--training-cutoff", metavar="DATE", help="Its training cut-off: YYYY-MM-DD, YYYY-MM or none."
)
@click.option("--new-token", "wants_token", is_flag=True, help="Print a new API token, and end the old one.")
@json_option
def set_(
    name: str,
    role: str | None,
    ranked: bool | None,
    human: bool | None,
    active: bool | None,
    password: str | None,
    cutoff: str | None,
    wants_token: bool,
    as_json: bool,
) -> None:
    """Change an account. On a site, NAME may also be one of the site's users."""
    if password == "":
        raise Refused("The password is empty.")
    found = account_named(name)
    given = {"role": role, "is_ranked": ranked, "is_human": human}
    fields: dict[str, object] = {field: value for field, value in given.items() if value is not None}
    if cutoff is not None:
        fields["training_cutoff"] = cutoff_date(cutoff.strip())
    change_account(found, **fields)
    change_sign_in(found, active, password)
    _show(found, new_token(found) if wants_token else None, as_json)


def _show(shown: Account, token: str | None, as_json: bool) -> None:
    facts = {
        "name": shown.name,
        "role": shown.role,
        "username": shown.user.username,
        "human": shown.is_human,
        "ranked": shown.is_ranked,
        "active": shown.user.is_active,
        **({"cutoff": shown.training_cutoff} if shown.training_cutoff else {}),
        **({"token": token} if token else {}),
    }
    if as_json:
        print_json(facts)
        return
    for label, value in facts.items():
        click.echo(f"{label + ':':10}{('yes' if value else 'no') if isinstance(value, bool) else value}")


@click.command()
@click.argument("account")
@click.option("--reason", required=True, help="It is kept with each submission.")
@click.option("--run", help="Only this run, by its name or number.")
@dataset_option
def void(account: str, reason: str, run: str | None, dataset: str | None) -> None:
    """Take an account's submissions off the board. They are kept, and its next attempts count."""
    owner = account_named(account)
    count = voids.void(owner, reason, run_named(run, owner.runs.all()) if run else None, dataset)
    click.echo(f"Submissions voided: {count}")
