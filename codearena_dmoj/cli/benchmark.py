import json
from pathlib import Path

import click

from codearena_dmoj.common.progress import printable
from problem_importers.benchmark.record import Record
from problem_importers.benchmark.starter import write_starter


@click.group()
def benchmark() -> None:
    """Start a benchmark of your own."""


@benchmark.command()
@click.argument("path", type=click.Path(path_type=Path))
def new(path: Path) -> None:
    """Write a small, working benchmark to edit: a file if PATH ends in .jsonl, and else a folder."""
    write_starter(path.expanduser())
    command = f"codearena import benchmark {path} --dataset {path.stem} --verify"
    click.echo(printable(f"Wrote {path}. Edit it, and then run `{command}`."))


@benchmark.command()
def schema() -> None:
    """Print the JSON Schema of one line of a benchmark."""
    click.echo(json.dumps(Record.model_json_schema(), indent=2))
