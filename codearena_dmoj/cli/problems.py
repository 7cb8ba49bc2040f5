"""Opening, closing and enrolling problems."""

import datetime

import click

from codearena_dmoj.cli.options import refuse_off_a_site
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.curation import change_problems
from codearena_dmoj.problems.lookup import in_dataset, problem_named


@click.command()
@click.argument("names", metavar="[PROBLEM]...", nargs=-1)
@click.option("--dataset", help="Where to look for them. With no PROBLEM, all of its problems.")
@click.option(
    "--embargo-until", "until", type=click.DateTime(["%Y-%m-%d"]), help="The day on which they open."
)
@click.option("--lift-embargo", is_flag=True, help="End the embargo now.")
@click.option(
    "--open/--close",
    "is_opened",
    default=None,
    help="Open or close a task's hidden tests, and what a site keeps private.",
)
def access(
    names: tuple[str, ...],
    dataset: str | None,
    until: datetime.datetime | None,
    lift_embargo: bool,
    is_opened: bool | None,
) -> None:
    """Close problems' tests and solutions until a date, or open what is closed by default.

    PROBLEM is an id or a task id.
    """
    if not names and not dataset:
        raise click.UsageError("Name some problems, or a --dataset.")
    if until and lift_embargo:
        raise click.UsageError("Give either --embargo-until or --lift-embargo.")
    columns: dict[str, object] = {} if is_opened is None else {"is_opened": is_opened}
    if until or lift_embargo:
        columns["embargo_until"] = until.date() if until else None
    if not columns:
        raise click.UsageError("Give --embargo-until, --lift-embargo, --open or --close.")
    problems = in_dataset(dataset)
    if names:
        problems = StoredProblem.objects.filter(id__in=[problem_named(name, problems).pk for name in names])
    click.echo(f"Changed {change_problems(problems, **columns)}.")


@click.command()
@click.argument("codes", metavar="[CODE]...", nargs=-1)
@click.option("--all", "is_all", is_flag=True, help="All of the site's public problems.")
@click.option("--dataset", default="site", show_default=True, help="The data set to list them under.")
@click.option("--remove", is_flag=True, help="Take them out of the arena again. The site keeps everything.")
def enrol(codes: tuple[str, ...], is_all: bool, dataset: str, remove: bool) -> None:
    """Rank problems that the DMOJ site already has, with their past submissions."""
    refuse_off_a_site("Only a DMOJ site has problems to enrol: run `manage.py codearena enrol` there.")
    if bool(codes) == is_all:
        raise click.UsageError("Give either problem codes or --all.")
    from codearena_dmoj.hosts.site import enrolment  # it needs the site's models

    if remove:
        click.echo(f"Removed {enrolment.remove(codes)}.")
    else:
        click.echo(f"Enrolled {enrolment.enrol(codes, dataset)}.")
