import click

from codearena_dmoj.cli.options import refuse_off_a_site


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
