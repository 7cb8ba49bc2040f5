"""The board as CSV."""

import csv
import dataclasses
import io
from collections.abc import Iterable

from scoring.ranks import BoundedStanding

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_csv(standings: Iterable[BoundedStanding]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(field.name for field in dataclasses.fields(BoundedStanding))
    writer.writerows(map(_inert, dataclasses.astuple(standing)) for standing in standings)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
