import click

from codearena_dmoj.arenas.local import LocalArena
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.cli.demo import DATASET, load_demo
from codearena_dmoj.cli.options import jobs_option, refuse_on_a_site
from codearena_dmoj.cli.ranking import print_table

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
    load_demo(arena := LocalArena())
    print_table(arena.ranking(Filters(dataset=DATASET)))
    if not no_serve:
        context.invoke(serve, port=port)
