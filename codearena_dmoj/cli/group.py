"""The table of commands, and how their errors look."""

from typing import Any

import click
from django.db import DatabaseError
from django.utils.module_loading import import_string

from codearena_dmoj.cli.remote import UrlOption
from codearena_dmoj.common.progress import printable
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import BadSetUp, Refused
from codearena_dmoj.hosts.start import prepare_arena
from problem_importers.findings import InputError

# A command's module loads only when it is used, since some need slow libraries.
COMMANDS = {
    "access": "problems.access",
    "account": "accounts.account",
    "audit": "testgen.audit",
    "background": "background.background",
    "backup": "upkeep.backup",
    "benchmark": "benchmark.benchmark",
    "checkpoint": "checkpoints.checkpoint",
    "compare": "compare.compare",
    "demo": "serve.demo",
    "doctor": "upkeep.doctor",
    "enrol": "problems.enrol",
    "evaluate": "evaluate.evaluate",
    "export": "export.export",
    "import": "import_.import_",
    "leaks": "leaks.leaks",
    "lint": "report.lint",
    "list": "listing.list_",
    "mcp": "mcp.mcp",
    "pass-at-k": "pass_at_k.pass_at_k",
    "ranking": "ranking.ranking",
    "remove": "tidying.remove",
    "rename": "tidying.rename",
    "report": "report.report",
    "rescore": "ranking.rescore",
    "restore": "upkeep.restore",
    "run": "run.run",
    "separation": "separation.separation",
    "serve": "serve.serve",
    "serve-sandbox": "serve.serve_sandbox",
    "show": "showing.show",
    "table": "table.table",
    "task": "task.task",
    "testgen": "testgen.testgen",
    "void": "accounts.void",
    "worker": "serve.worker",
}
# They must work on a set-up that is broken, old or empty.
TAKE_IT_AS_IT_IS = {"backup", "doctor", "restore"}


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_string(f"{__package__}.{COMMANDS[cmd_name]}") if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, Refused) as error:
            raise _BadInput(printable(str(error))) from None
        except BrokenPipeError:  # click ends quietly on it
            raise
        except (BadSetUp, OSError) as error:
            raise click.ClickException(printable(str(error))) from None
        except DatabaseError as error:
            raise click.ClickException(f"The database failed: {error}") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="codearena-dmoj")
@click.pass_context
def codearena(context: click.Context) -> None:
    """Judge code from models and people in the DMOJ sandbox, and rank it against the whole field."""
    if context.invoked_subcommand in TAKE_IT_AS_IT_IS:
        return
    arena_settings()
    command = codearena.get_command(context, context.invoked_subcommand or "")
    if context.invoked_subcommand == "serve-sandbox":  # it needs no database
        return
    if not (command and any(isinstance(parameter, UrlOption) for parameter in command.params)):
        prepare_arena()
