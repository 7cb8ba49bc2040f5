"""Options and output that several commands share."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

import click

from codearena_dmoj.board.filters import Filters
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import Refused
from judge_executors.languages import UnknownLanguage, find_language

Command = TypeVar("Command", bound=Callable[..., Any])


class LanguageName(click.ParamType):
    name = "language"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return find_language(value).name
        except UnknownLanguage as error:
            self.fail(str(error), param, ctx)


dataset_option = click.option("--dataset", help="Only the problems of this data set.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
published_option = click.option(
    "--published", is_flag=True, help="Use the published field, which `import results` loads."
)
placing_option = click.option(
    "--model", "models", multiple=True, help="Place this account or run, judged here, in the published field."
)
jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(1, 1024), help="How many to judge at once.  [default: one a core]"
)


def filter_options(command: Command) -> Command:
    """An option for each field of `Filters`."""
    day = click.DateTime(["%Y-%m-%d"])
    types = {"language": LanguageName(), "since": day, "until": day}
    for name, field in reversed(Filters.model_fields.items()):
        command = click.option(f"--{name}", type=types.get(name), help=field.description)(command)
    return command


def scope_options(command: Command) -> Command:
    """`--model`, `--run` and the filters."""
    model = click.option("--model", help="Only this account.  [default: all ranked ones]")
    run = click.option("--run", help="Only this run: its number, its name, or MODEL@NAME.")
    return model(run(filter_options(command)))


def filters_of(options: dict[str, Any], published: bool = False) -> Filters:
    filters = Filters(**options)
    if filters.dataset and not published:
        from codearena_dmoj.problems.lookup import in_dataset  # it loads the API's types

        in_dataset(filters.dataset)  # a misspelt name should not look like an empty board
    return filters


def refuse_on_a_site(cause: str) -> None:
    if not current_host().is_standalone:
        raise Refused(cause)


def refuse_off_a_site(cause: str) -> None:
    if current_host().is_standalone:
        raise Refused(cause)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, default=str))
