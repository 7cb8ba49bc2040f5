"""Facts about a data set's Python code. It is parsed, and never run."""

import ast
import os
import re
import threading
import warnings
from collections.abc import Iterable, Iterator

MAX_SOURCE_LENGTH = 1 << 20  # a syntax tree takes hundreds of times the room of its text


def with_unix_lines(source: str) -> str:
    return re.sub(r"\r\n?", "\n", source)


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


def source_of(statements: Iterable[ast.stmt], source: str) -> str:
    """The lines on which these statements stand."""
    numbers: set[int] = set()
    for statement in statements:
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        numbers.update(range(first, (statement.end_lineno or first) + 1))
    return "".join(f"{line}\n" for number, line in enumerate(source.split("\n"), 1) if number in numbers)


def is_definition(statement: ast.stmt, name: str) -> bool:
    return isinstance(statement, ast.FunctionDef) and statement.name == name


def definition(module: ast.Module, name: str) -> ast.FunctionDef:
    for statement in reversed(module.body):
        if isinstance(statement, ast.FunctionDef) and statement.name == name:
            return statement
    raise ValueError(f"its code does not define the function {name[:60]}")


def called_name(node: ast.AST) -> str:
    """`f` for `f(x)`, and nothing for any other node."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def calls_of(name: str, tree: ast.AST) -> Iterator[ast.Call]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.Call) and called_name(node) == name)


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
