"""`--url` and `--token`, for the commands that can work against another arena."""

import functools
from collections.abc import Callable
from typing import Any

import click

from codearena_dmoj.errors import Unauthenticated
from codearena_dmoj.hosts.start import prepare_arena


class UrlOption(click.Option):
    """A command that has it sets up the local home itself, and only if it is needed."""


def url_options(command: Callable[..., None]) -> Callable[..., None]:
    """Passes `remote`: the other arena, or else None, with the local one made ready."""

    @click.option("--url", cls=UrlOption, help="Work against the arena at this address.")
    @click.option("--token", help="The API token for --url.  [default: CODEARENA_TOKEN]")
    @functools.wraps(command)
    def wrapped(url: str | None, token: str | None, **arguments: Any) -> None:
        if url is None:
            if token:
                raise click.UsageError("--token needs --url.")
            prepare_arena()
            return command(remote=None, **arguments)
        # A local command should not wait for these to load.
        from codearena_dmoj.arenas.remote import RemoteArena
        from codearena_dmoj.client import Arena

        with Arena(url, token) as client:
            try:
                return command(remote=RemoteArena(client), **arguments)
            except Unauthenticated:
                raise Unauthenticated(
                    f"{url} needs a valid token. Give --token, or set CODEARENA_TOKEN."
                ) from None

    return wrapped


def remote_options(command: Callable[..., None]) -> Callable[..., None]:
    """Passes `arena`, local or not, and gives it the value of `--jobs` if the command has that."""

    @url_options
    @functools.wraps(command)
    def wrapped(remote: Any, jobs: int | None = None, **arguments: Any) -> None:
        from codearena_dmoj.arenas.local import LocalArena  # it loads all that judging needs

        command(arena=remote or LocalArena(jobs), **arguments)

    return wrapped
