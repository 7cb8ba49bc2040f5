"""Checking an arena, backing it up and restoring it."""

import dataclasses
import textwrap
from pathlib import Path

import click

from codearena_dmoj.cli.options import json_option, print_json, refuse_on_a_site
from codearena_dmoj.common.progress import printable
from codearena_dmoj.hosts.checks import quick_diagnoses, slow_diagnoses
from codearena_dmoj.hosts.diagnosis import Level
from codearena_dmoj.hosts.start import prepare_arena
from judge_executors import judge_python

ARCHIVE = click.Path(readable=False, path_type=Path)


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check the set-up, and say how to mend it. A missing language is only a warning."""
    findings = [*quick_diagnoses(), *slow_diagnoses(tests_languages=True)]
    is_ok = all(finding.level is not Level.ERROR for finding in findings)
    if as_json:
        languages = [each.language for each in findings if each.language and each.level is Level.OK]
        print_json({"ok": is_ok, "languages": languages, "checks": list(map(dataclasses.asdict, findings))})
    else:
        for each in findings:
            text = f"{each.message} ({each.id})\n{each.hint}" if each.id else each.message
            click.echo(printable(f"{each.level.value:8}{textwrap.indent(text, ' ' * 8).lstrip()}"))
    if not is_ok:
        raise click.exceptions.Exit(1)


@click.command()
@click.option(
    "--with",
    "libraries",
    metavar="LIBRARY",
    multiple=True,
    help="One more that submissions may import, as pip names it. The list replaces any earlier one.",
)
def prepare(libraries: tuple[str, ...]) -> None:
    """Set up the judge's Python now, and not when it is first needed. As root, it does so for all users."""
    click.echo(f"The judge's Python is {judge_python.prepare(libraries)}.")
    if libraries:
        click.echo("A server or a worker that is running gets the libraries when it is started again.")


@click.command()
@click.argument("archive", metavar="FILE", type=ARCHIVE)
def backup(archive: Path) -> None:
    """Write the database and all of the home to a zip file. The arena may go on judging meanwhile."""
    _refuse_a_site()
    from codearena_dmoj.hosts.standalone.backups.backup import save

    save(archive.expanduser())
    click.echo(
        printable(f"Wrote {archive}. It holds the arena's secrets and hidden tests, so keep it private.")
    )


@click.command()
@click.argument("archive", metavar="FILE", type=ARCHIVE)
def restore(archive: Path) -> None:
    """Bring a backup into an empty home, and an empty database. It never overwrites anything."""
    _refuse_a_site()
    from codearena_dmoj.hosts.standalone.backups import restore

    made_at = restore.restore(archive.expanduser())
    prepare_arena()
    click.echo(f"Restored the arena as it was at {made_at:%Y-%m-%d %H:%M} UTC.")


def _refuse_a_site() -> None:
    refuse_on_a_site(
        "On a site, the arena's data is in the site's database and under DMOJ_PROBLEM_DATA_ROOT. "
        "The site's own backup of those two holds it all."
    )
