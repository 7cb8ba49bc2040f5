import platform
import signal
import sys

import click

from codearena_dmoj.cli.options import LanguageName, jobs_option, refuse_on_a_site
from codearena_dmoj.common.progress import printable, warn
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.submissions.results import MAX_JUDGE_LENGTH


@click.command()
@click.option("--name", help="The judge that its results name.  [default: the machine's name]")
@click.option(
    "--language",
    "languages",
    type=LanguageName(),
    multiple=True,
    help="Take only this one. It may be repeated.  [default: all that work here]",
)
@jobs_option
def worker(name: str | None, languages: tuple[str, ...], jobs: int | None) -> None:
    """Judge for the arena that CODEARENA_DATABASE_URL and CODEARENA_BROKER_URL name."""
    refuse_on_a_site("A site's own judges do its judging. Connect more of them to its bridge.")
    from codearena_dmoj.hosts.standalone.fleet import broker_url

    if not broker_url():
        raise BadSetUp("A worker needs CODEARENA_BROKER_URL. Without one, each command judges for itself.")
    from codearena_dmoj.hosts.standalone.worker import work  # Celery is slow to load

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        work(printable(name or platform.node())[:MAX_JUDGE_LENGTH], languages, jobs)
    except KeyboardInterrupt:
        warn("Stopped.")
