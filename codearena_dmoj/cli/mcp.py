from importlib.util import find_spec

import click

from codearena_dmoj.accounts import checked_name
from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.cli.remote import remote_options
from codearena_dmoj.errors import BadSetUp


@click.command()
@click.option("--account", required=True, help="The agent's account. It is made if need be.")
@remote_options
def mcp(arena: AnyArena, account: str) -> None:
    """Serve the arena to an agent, over the Model Context Protocol on stdin and stdout.

    With --url, the token must be that account's, or a curator's.
    """
    if not find_spec("mcp"):
        raise BadSetUp('This command needs its extra: pip install ".[agents]"')
    # `--help` should not wait for these to load.
    from codearena_dmoj.agents.seats import LocalSeat, RemoteSeat
    from codearena_dmoj.agents.server import server_for
    from codearena_dmoj.arenas.remote import RemoteArena

    account = checked_name(account)
    seat = RemoteSeat(arena, account) if isinstance(arena, RemoteArena) else LocalSeat(arena, account)
    seat.problems(limit=1)  # so that a wrong address or token is told to the user, not to the agent
    server_for(seat).run()
