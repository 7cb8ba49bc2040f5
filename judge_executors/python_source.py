"""Parsing Python that is not ours."""

import ast
import os
import threading
import warnings

MAX_SOURCE_LENGTH = 1 << 20  # a syntax tree takes hundreds of times the room of its text

# Neither Python's parser nor the silencing of its warnings is safe in threads.
_parsing = threading.Lock()
os.register_at_fork(
    before=_parsing.acquire, after_in_parent=_parsing.release, after_in_child=_parsing.release
)


def parse(source: str, what: str) -> ast.Module:
    """`what` starts the message of the ValueError, as in "its solution"."""
    if len(source) > MAX_SOURCE_LENGTH:
        raise ValueError(f"{what} is longer than the limit of {MAX_SOURCE_LENGTH >> 20} MB")
    try:
        with _parsing, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about escapes such as "\d"
            return ast.parse(source)
    except (SyntaxError, ValueError, MemoryError) as error:
        raise ValueError(f"{what} is not valid Python: {error}") from None
