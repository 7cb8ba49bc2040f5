from pathlib import Path

import click

from codearena_dmoj.cli.options import refuse_on_a_site
from codearena_dmoj.common.progress import printable
from codearena_dmoj.hosts.start import prepare_arena

ARCHIVE = click.Path(readable=False, path_type=Path)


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
