import os
import shlex
from typing import Any

import click

from codearena_dmoj.cli.group import codearena
from codearena_dmoj.cli.options import json_option, print_json, refuse_off_a_site
from codearena_dmoj.common.progress import printable, warn
from codearena_dmoj.hosts.site import background_commands
from codearena_dmoj.hosts.site.background_commands import refuse_secrets
from codearena_dmoj.hosts.site.task_queue import BACKGROUND, send
from codearena_dmoj.models import BackgroundCommand

LONG_COMMANDS = (
    "import",
    "verify",
    "testgen",
    "audit",
    "publish",
    "run",
    "evaluate",
    "export",
    "enrol",
    "lint",
    "rescore",
)
LOW_PRIORITY = 10

number_argument = click.argument("number", type=click.IntRange(1, 2**62))


@click.group()
def background() -> None:
    """On a site, hand long commands to its Celery. They run one at a time, in order."""
    refuse_off_a_site("This is for a DMOJ site. In a standalone arena, run the command itself.")


@background.command(context_settings={"allow_interspersed_args": False})
@json_option
@click.argument("name", metavar="COMMAND", type=click.Choice(LONG_COMMANDS))
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.pass_context
def add(context: click.Context, name: str, arguments: tuple[str, ...], as_json: bool) -> None:
    """Queue a command, as in `add import apps test.jsonl`.

    Its files, and the variable with its API key, must be where the Celery worker runs.
    """
    command = codearena.get_command(context, name)
    assert command
    refuse_secrets(command.make_context(f"{context.command_path} {name}", list(arguments)).params)
    added = background_commands.add([name, *arguments])
    if not send(BACKGROUND):
        warn("Celery cannot be reached. The command is kept, and starts when a worker does.")
    _print(added, as_json)


@background.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the commands, the oldest first."""
    if background_commands.unfinished().exists():
        send(BACKGROUND)  # in case the broker has lost the first message
    for command in BackgroundCommand.objects.order_by("id").defer("output"):
        _print(command, as_json)


@background.command()
@number_argument
@json_option
def show(number: int, as_json: bool) -> None:
    """Print a command's state, and the end of its output so far."""
    command = background_commands.numbered(number)
    if as_json:
        print_json(_facts(command) | {"output": command.output})
    else:
        _print(command, as_json)
        click.echo(printable(command.output), nl=False)


@background.command()
@number_argument
def stop(number: int) -> None:
    """Stop a command, as Ctrl-C would. Adding the same one again goes on from there."""
    background_commands.stop(background_commands.numbered(number))


@background.command(hidden=True)
@number_argument
def work(number: int) -> None:
    """The process that the Celery task starts."""
    os.nice(LOW_PRIORITY)
    background_commands.carry_out(
        background_commands.numbered(number), lambda arguments: codearena(arguments, "codearena")
    )
    send(BACKGROUND)


def _facts(command: BackgroundCommand) -> dict[str, Any]:
    return {name: getattr(command, name) for name in ("id", "state", "arguments", "created_at", "tries")}


def _print(command: BackgroundCommand, as_json: bool) -> None:
    if as_json:
        print_json(_facts(command))
    else:
        click.echo(printable(f"{command.pk:<5} {command.state:8} {shlex.join(command.arguments)}"))
