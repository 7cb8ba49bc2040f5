"""What comes before every command, and how its errors look."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from django.db import DatabaseError

from codearena_dmoj.cli.remote import UrlOption
from codearena_dmoj.common.progress import printable
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import BadSetUp, Refused
from codearena_dmoj.hosts.start import prepare_arena
from problem_importers.findings import InputError

# They must work on a set-up that is broken, old or empty.
TAKE_IT_AS_IT_IS = {"backup", "doctor", "prepare", "restore"}


class _BadInput(click.ClickException):
    exit_code = 2


def prepare_for(name: str, command: click.Command | None) -> None:
    if name in TAKE_IT_AS_IT_IS:
        return
    arena_settings()
    if name == "serve-sandbox":  # it needs no database
        return
    if not (command and any(isinstance(parameter, UrlOption) for parameter in command.params)):
        prepare_arena()


@contextmanager
def explaining_errors() -> Iterator[None]:
    try:
        yield
    except (InputError, Refused) as error:
        raise _BadInput(printable(str(error))) from None
    except BrokenPipeError:  # click ends quietly on it
        raise
    except (BadSetUp, OSError) as error:
        raise click.ClickException(printable(str(error))) from None
    except DatabaseError as error:
        raise click.ClickException(f"The database failed: {error}") from None
