"""A problem's scores on each board that has it, in the form in which they are stored."""

import struct
from collections.abc import Iterable, Iterator

from codearena_dmoj.board.attempts import Copies
from scoring.points import Score

# One layout, as `struct` writes it and as NumPy reads it. Judging should not have to load NumPy.
CELL = struct.Struct("<q?dd")
CELL_FIELDS = [("account", "<i8"), ("is_solved", "?"), ("challenge", "<f8"), ("efficiency", "<f8")]


def boards_of(copies: Copies) -> Iterator[tuple[Copies, str, list[Score]]]:
    """For all the copies and for each alone; in all languages, as "", and in each that was tried."""
    for part in [copies, *copies.each_alone()] if len(copies.points) > 1 else [copies]:
        yield part, "", (overall := part.scores())
        languages = {entry.language for entry in part.entries}
        for language in sorted(languages - {""}):
            yield part, language, part.scores(language) if len(languages) > 1 else overall


def key_of(copies: Copies) -> str:
    return " ".join(map(str, copies.points))


def packed(scores: Iterable[Score]) -> bytes:
    return b"".join([CELL.pack(attempt.account, attempt.is_solved, cs, es) for attempt, cs, es in scores])
