"""`--url` and `--token`, for the commands that can work against another arena."""

import functools
from collections.abc import Callable
from typing import Any

import click

from codearena_dmoj.problems.upgrade import prepare_arena


class UrlOption(click.Option):
    """A command that has it sets up the local home itself, and only if it is needed."""


def remote_options(command: Callable[..., None]) -> Callable[..., None]:
    """Passes `arena`: a client, or None for the local arena."""

    @click.option("--url", cls=UrlOption, help="Work against the arena at this address.")
    @click.option("--token", help="For --url.  [default: CODEARENA_TOKEN]")
    @functools.wraps(command)
    def wrapped(url: str | None, token: str | None, **arguments: Any) -> None:
        if url is None:
            if token:
                raise click.UsageError("--token needs --url.")
            prepare_arena()
            return command(arena=None, **arguments)
        from codearena_dmoj.client import Arena  # a local command should not wait for it to load

        with Arena(url, token) as arena:
            return command(arena=arena, **arguments)

    return wrapped
