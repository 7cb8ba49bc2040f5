"""Reading and writing Python that is not ours, as the judge's Python does, whichever runs this."""

import ast
import copy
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
            return ast.parse(source, feature_version=(3, 11))
    except (SyntaxError, ValueError, MemoryError) as error:
        raise ValueError(f"{what} is not valid Python: {error}") from None


def unparse(node: ast.AST) -> str:
    has_f_string = any(isinstance(each, ast.JoinedStr) for each in ast.walk(node))
    return ast.unparse(_DistinctQuotes().visit(copy.deepcopy(node)) if has_f_string else node)


class _DistinctQuotes(ast.NodeTransformer):
    """Python 3.12 and 3.13 write `f'{d['a']}'`, which 3.11 cannot read."""

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        text = ast.unparse(node)
        quote, inner = text[1], text[2:-1]
        if quote in inner and not inner.startswith(2 * quote):
            fits = (each for each in ("'", '"', "'''", '"""') if each not in inner + each[1:])
            quote = next(fits, quote)
        return ast.Name(f"f{quote}{inner}{quote}")
