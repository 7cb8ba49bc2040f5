"""What the members of a site see of the arena: `publish`, `withdraw` and `uninstall`."""

import sys
from typing import TYPE_CHECKING

import click

from codearena_dmoj.cli.options import dry_run_option, refuse_off_a_site
from codearena_dmoj.cli.stored import dataset_of
from codearena_dmoj.common.progress import printable
from codearena_dmoj.errors import Refused

if TYPE_CHECKING:
    from codearena_dmoj.hosts.site.publishing import Effect

ONLY_ON_A_SITE = "This is for a DMOJ site. A standalone arena shows a problem as soon as it has it."


@click.command()
@click.argument("dataset")
@click.option("--points", type=float, help="What each problem is worth on the site.  [at first: 0]")
@click.option("--group", help="One of the site's problem groups.  [at first: CodeArena]")
@click.option(
    "--organisation",
    "--organization",
    "organisations",
    multiple=True,
    help="Only for the members of this organisation, by its slug or its name.",
)
@click.option("--everyone", is_flag=True, help="Undo an earlier --organisation.")
@dry_run_option
def publish(
    dataset: str,
    points: float | None,
    group: str | None,
    organisations: tuple[str, ...],
    everyone: bool,
    dry_run: bool,
) -> None:
    """Show an imported data set to the site's members. Run it again to change a choice."""
    refuse_off_a_site(ONLY_ON_A_SITE)
    if organisations and everyone:
        raise click.UsageError("Give either --organisation or --everyone.")
    from codearena_dmoj.hosts.site import publishing  # it needs the site's models

    problems = dataset_of(dataset)
    terms = publishing.terms_of(problems, points, group, organisations, everyone)
    effect = publishing.publish(problems, terms, dry_run)
    facts = {"For": effect.audiences, "Site points": effect.points, "Group": effect.groups}
    _print("Would publish" if dry_run else "Published", effect, dry_run)
    for label, values in facts.items():
        click.echo(printable(f"{label}: {', '.join(values)}."))
    if effect.held_out:
        click.echo(f"Held out, so they may refuse a member's right answer: {effect.held_out:,}.")


@click.command()
@click.argument("dataset")
@dry_run_option
def withdraw(dataset: str, dry_run: bool) -> None:
    """Undo `publish`: hide a data set from the site's members, and take back its site points.

    Submissions are kept. `remove dataset` deletes it all.
    """
    refuse_off_a_site(ONLY_ON_A_SITE)
    from codearena_dmoj.hosts.site import publishing

    _print(
        "Would withdraw" if dry_run else "Withdrew",
        publishing.withdraw(dataset_of(dataset), dry_run),
        dry_run,
    )


def _print(verb: str, effect: "Effect", is_dry_run: bool) -> None:
    click.echo(f"{verb} {effect.problems:,} of {effect.problems + effect.private:,} problems.")
    if effect.private:
        click.echo("The others stay as they are, because an admin made them private.")
    if effect.solvers:
        click.echo(
            f"Members whose site points {'would be' if is_dry_run else 'were'} redone: {effect.solvers:,}."
        )


@click.command()
@click.option("--keep-problems", is_flag=True, help="Leave the published problems to the site.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@dry_run_option
def uninstall(keep_problems: bool, yes: bool, dry_run: bool) -> None:
    """Delete all that the arena has added to a site, for good: problems, models, menu entry and tables."""
    refuse_off_a_site("This is for a DMOJ site. To remove a standalone arena, delete its home.")
    from codearena_dmoj.hosts.site.uninstalling import Removal

    removal = Removal(keep_problems)
    click.echo(printable(removal.summary()))
    if dry_run:
        return
    if not yes and not sys.stdin.isatty():
        raise Refused("This cannot be undone. Add --yes to do it.")
    if not yes:
        click.confirm("Go on?", abort=True, err=True)
    removal.carry_out()
    click.echo('Done. Take "codearena_dmoj" out of INSTALLED_APPS, and restart the services.')
