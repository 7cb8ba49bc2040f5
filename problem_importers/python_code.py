"""Facts about a data set's Python code. It is parsed, and never run."""

import ast
import re
from collections.abc import Iterable, Iterator

from judge_executors.python_source import MAX_SOURCE_LENGTH as MAX_SOURCE_LENGTH
from judge_executors.python_source import parse as parse


def with_unix_lines(source: str) -> str:
    return re.sub(r"\r\n?", "\n", source)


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
