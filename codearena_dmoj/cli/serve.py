"""The commands that keep running: the arena, the demo, the sandbox for trainers, and a worker."""

import os
import platform
import signal
import sys

import click

from codearena_dmoj.arenas.local import LocalArena
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import bounded_ranking
from codearena_dmoj.cli.demo import DATASET, load_demo
from codearena_dmoj.cli.options import LanguageName, jobs_option, refuse_on_a_site
from codearena_dmoj.cli.ranking import print_table
from codearena_dmoj.common.progress import printable, warn
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.submissions.results import MAX_JUDGE_LENGTH
from judge_executors.pool import Pool

LOOPBACK = "127.0.0.1"

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)


@click.command()
@click.option("--host", "address", default=LOOPBACK, show_default=True, help="The address to listen on.")
@port_option
@jobs_option
@click.option("--check", is_flag=True, help="Only run Django's `check --deploy` on the set-up.")
def serve(address: str, port: int, jobs: int | None, check: bool) -> None:
    """Serve the pages and the API, and judge what is submitted.

    Behind a proxy, set CODEARENA_PUBLIC_URL to the address that users type.
    """
    refuse_on_a_site("The site itself serves the arena, at /arena/.")
    from codearena_dmoj.hosts.standalone import server  # a site lacks its libraries

    if check:
        server.check_deployment()
    else:
        server.serve(address, port, jobs)


@click.command()
@click.option("--no-serve", is_flag=True, help="Stop after printing the ranking.")
@port_option
@click.pass_context
def demo(context: click.Context, no_serve: bool, port: int) -> None:
    """Judge the bundled example solutions, print their ranking and serve it."""
    refuse_on_a_site("The demo is for a standalone arena: it would put example accounts on the site.")
    load_demo(LocalArena())
    print_table(bounded_ranking(Filters(dataset=DATASET)))
    if not no_serve:
        context.invoke(serve, port=port)


@click.command("serve-sandbox")
@click.option("--host", "address", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8080, show_default=True, help="0 takes any free port."
)
@jobs_option
def serve_sandbox(address: str, port: int, jobs: int | None) -> None:
    """Serve SandboxFusion's POST /run_code, for trainers. It uses no problems, accounts or database.

    It listens beyond loopback only if CODEARENA_SANDBOX_TOKEN is set, and then asks for that token.
    """
    refuse_on_a_site("A site serves no trainers. Use the standalone `codearena serve-sandbox`.")
    from codearena_dmoj.rewards.sandbox_server import SandboxServer  # a site lacks its libraries

    with Pool(jobs) as pool:
        server = SandboxServer(pool, address, port, os.environ.get("CODEARENA_SANDBOX_TOKEN", "").strip())
        signal.signal(signal.SIGTERM, lambda *_: server.stop())
        warn(f"Serving on {server.url}/run_code (Ctrl-C stops it)")
        server.run()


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
