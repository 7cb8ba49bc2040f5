from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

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
