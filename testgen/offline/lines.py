"""The text of stdin as values."""

import re
from typing import Any

from testgen.offline.growth import Arguments

Rows = list[list[Any]]


def rows_of(text: str) -> Rows:
    words = (line.split() for line in text.splitlines())
    return [
        [int(word) if re.fullmatch(r"0|-?[1-9][0-9]{0,18}", word) else word for word in row] for row in words
    ]


def text_of(rows: list[Any]) -> str:
    return "".join(" ".join(map(str, row if isinstance(row, list) else [row])) + "\n" for row in rows)


class Layout:
    """A guess at which numbers of the first line count what follows. A validator has the last word."""

    def __init__(self, text: str) -> None:
        head, *rest = rows_of(text) or [[]]
        self._head_length = len(head)
        self._is_table = len(rest) > 1 and len(rest) in head
        lines = [row[0] if len(row) == 1 and isinstance(row[0], str) else row for row in rest]
        self.arguments: Arguments = [*head, *([rest] if self._is_table else lines)]
        self._counts = {
            head.index(len(value)): at
            for at, value in enumerate(self.arguments)
            if at >= len(head) and len(value) in head
        }

    def text(self, arguments: Arguments) -> str:
        head = [
            len(arguments[self._counts[at]]) if at in self._counts else value
            for at, value in enumerate(arguments[: self._head_length])
        ]
        rest = arguments[self._head_length :]
        return text_of([head, *(rest[0] if self._is_table else rest)])
