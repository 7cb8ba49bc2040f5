import json
from collections.abc import Iterable, Mapping, Sequence

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from codearena_dmoj.common.progress import printable

WIDEST_COLUMN = 50
NAMES = ("Account", "Checkpoint", "Data set", "Language", "Name", "Run", "Task")


def print_rows(headings: Sequence[str], rows: Iterable[Sequence[object]], caption: str | None = None) -> None:
    """Columns of names may fold. The others are figures."""
    columns = (
        Column(heading, overflow="fold")
        if heading in NAMES
        else Column(heading, justify="right", no_wrap=True)
        for heading in headings
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 250  # a pipe has no edge at which to fold names
    console.print(table)
    if caption:
        console.print(Text(caption))


def print_records(records: Sequence[Mapping[str, object]]) -> None:
    """As plain columns, which stay quick for any number of rows. One that is empty throughout is left out."""
    keys = [key for key in records[0] if any(record[key] not in (None, "") for record in records)]
    rows = [[key.replace("_", " ").capitalize() for key in keys]]
    rows += [[" ".join(printable(as_text(record[key])).split()) for key in keys] for record in records]
    widths = [min(WIDEST_COLUMN, max(map(len, column))) for column in zip(*rows, strict=True)]
    click.echo("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    return ", ".join(map(str, value)) if isinstance(value, list) else "-" if value is None else str(value)
