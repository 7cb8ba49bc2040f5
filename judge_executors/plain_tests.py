"""Whether a script problem's tests are so plain that they cannot leave a mark on their process.

Most only call the solution and compare values. Without attributes, imports or the builtins that lead to
them, code reaches nothing but its own values and the solution. Such tests can use one process in turn.
"""

import ast
import builtins
import sys
from functools import lru_cache

from judge_executors.python_source import parse

MAX_LENGTH = 20_000  # longer tests take far longer than a fork anyway
# No `try`, `with` or `yield`, whose code the collector could run amid later tests.
PLAIN_NODES = (
    *(ast.Module, ast.Assert, ast.Assign, ast.Expr, ast.For, ast.If, ast.Pass),
    *(ast.FunctionDef, ast.Lambda, ast.Return, ast.arguments, ast.arg, ast.Call, ast.keyword, ast.Starred),
    *(ast.Constant, ast.Dict, ast.List, ast.Set, ast.Tuple, ast.Subscript, ast.Slice, ast.IfExp),
    *(ast.GeneratorExp, ast.ListComp, ast.comprehension, ast.BinOp, ast.BoolOp, ast.Compare, ast.UnaryOp),
    *(ast.boolop, ast.cmpop, ast.operator, ast.unaryop, ast.expr_context),
)
PLAIN_BUILTINS = {
    *("abs", "all", "any", "bool", "dict", "float", "frozenset", "int", "len", "list", "max", "min"),
    *("range", "round", "set", "sorted", "str", "sum", "tuple"),
}
OTHER_OUTER_NAMES = {*vars(builtins), *sys.stdlib_module_names, "exit", "quit"} - PLAIN_BUILTINS
TYPE_NAMES = {"Any", "Dict", "List", "Optional", "Tuple"}  # HumanEval's prompts import them


def are_plain(texts: tuple[str, ...]) -> bool:
    return sum(map(len, texts)) <= MAX_LENGTH and _are_plain(texts)


@lru_cache(1000)
def _are_plain(texts: tuple[str, ...]) -> bool:
    try:
        return all(all(map(_is_plain, ast.walk(parse(text, "a test")))) for text in texts)
    except (ValueError, RecursionError):
        return False


def _is_plain(node: ast.AST) -> bool:
    if isinstance(node, ast.Name):
        return node.id not in OTHER_OUTER_NAMES and not node.id.startswith("_")
    if isinstance(node, ast.ImportFrom):
        return node.module == "typing" and not node.level
    if isinstance(node, ast.alias):
        return node.name in TYPE_NAMES
    return isinstance(node, PLAIN_NODES)
