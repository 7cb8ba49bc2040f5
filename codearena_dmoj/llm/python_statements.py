"""What each top-level statement of a Python text defines, needs and does. It is parsed, and never run."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from problem_importers import python_code

MAX_PARSED_LENGTH = 256 * 1024
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef, *IMPORTS)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (*FUNCTIONS, ast.ClassDef, ast.Lambda, *COMPREHENSIONS)
CHANGING_METHODS = {"add", "append", "appendleft", "extend", "insert", "setdefault", "sort", "update"}
BUILT_IN = frozenset(vars(builtins))
# Among the names that a statement uses, these stand for what it does.
READING, WRITING = "(reading)", "(writing)"
DEEDS = dict.fromkeys(["input", "stdin", "argv", "fileinput"], READING)
DEEDS |= dict.fromkeys(["print", "pprint", "stdout", "unittest", "doctest", "pytest"], WRITING)


@dataclass(frozen=True)
class Statement:
    lines: range  # from 0
    is_definition: bool  # of a function or class, or an import
    is_import: bool
    is_check: bool  # an assert
    binds: frozenset[str]
    uses: frozenset[str]  # before it binds them itself
    changes: frozenset[str]  # in place, or as a function's `global`

    @property
    def is_guarded(self) -> bool:
        return not self.is_definition and "__name__" in self.uses


def parsed(code: str) -> ast.Module | None:
    try:
        return python_code.parse(code, "the code") if len(code) <= MAX_PARSED_LENGTH else None
    except (ValueError, RecursionError):
        return None


def statements_of(module: ast.Module) -> list[Statement]:
    return list(map(_statement, module.body))


def users_of(names: Iterable[str], statements: Iterable[Statement]) -> set[str]:
    """These names, and all that are made with their help."""
    made_with: dict[str, list[int]] = defaultdict(list)
    made = []
    for number, statement in enumerate(statements):
        made.append(statement.binds)
        for name in statement.uses:
            made_with[name].append(number)
    return _reached(names, made_with, made)


def used_by(names: Iterable[str], statements: Iterable[Statement]) -> set[str]:
    """These names, and all that help to make them."""
    made_by: dict[str, list[int]] = defaultdict(list)
    used = []
    for number, statement in enumerate(statements):
        used.append(statement.uses)
        for name in statement.binds if statement.is_definition else statement.binds | statement.changes:
            made_by[name].append(number)
    return _reached(names, made_by, used)


def _reached(names: Iterable[str], steps: dict[str, list[int]], ends: Sequence[frozenset[str]]) -> set[str]:
    reached, taken = set(names), set()
    waiting = list(reached)
    while waiting:
        for step in steps.get(waiting.pop(), ()):
            if step not in taken:
                taken.add(step)
                waiting += ends[step] - reached
                reached |= ends[step]
    return reached


def _statement(node: ast.stmt) -> Statement:
    binds: set[str] = set()
    uses: set[str] = set()
    for part in _in_order_of_running(node):
        if isinstance(part, SCOPES):
            uses |= _free_names(part) - binds
        elif isinstance(part, ast.AugAssign):
            uses |= python_code.names_in(part.target) - binds
        elif isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Store) and part.id not in binds:
            uses.add(part.id)
        binds.update(_bound_by(part))
    parts = list(ast.walk(node))
    changes = {name for part in parts for name in _changed_by(part)}
    attributes = {part.attr for part in parts if isinstance(part, ast.Attribute)}
    uses |= {DEEDS[name] for name in DEEDS.keys() & (uses | attributes)}
    calls = python_code.calls_of("open", node) if "open" in uses else ()
    opened = (path for call in calls for path in call.args[:1])
    if any(isinstance(path, ast.Constant) and path.value in (0, "/dev/stdin") for path in opened):
        uses.add(READING)
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
    return Statement(
        lines=range(first - 1, node.end_lineno or first),
        is_definition=isinstance(node, DEFINITIONS),
        is_import=isinstance(node, IMPORTS),
        is_check=isinstance(node, ast.Assert),
        binds=frozenset(binds),
        uses=frozenset(uses),
        changes=frozenset(changes & (uses | binds)),
    )


def _in_order_of_running(statement: ast.stmt) -> Iterator[ast.AST]:
    """Without the insides of its scopes."""
    waiting: list[ast.AST] = [statement]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, SCOPES):
            children = list(ast.iter_child_nodes(node))
            if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.NamedExpr):
                children.sort(key=lambda child: child is not node.value)
            waiting += reversed(children)


def _free_names(scope: ast.AST) -> set[str]:
    inside = list(ast.walk(scope))
    shared = {name for node in inside if isinstance(node, ast.Global) for name in node.names}
    own = {name for node in inside for name in _bound_by(node)}
    return {node.id for node in inside if isinstance(node, ast.Name)} - (own - shared)


def _bound_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    name = node.arg if isinstance(node, ast.arg) else getattr(node, "name", None)
    return [name] if name else []


def _changed_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Global):
        return node.names
    is_store = isinstance(getattr(node, "ctx", None), ast.Store) and not isinstance(node, ast.Name)
    if not (is_store or getattr(node, "attr", None) in CHANGING_METHODS):
        return []
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []
