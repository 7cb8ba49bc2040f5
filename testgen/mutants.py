"""Copies of a Python solution with one small mistake each. The solution is parsed here, never run."""

import ast
import random
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from judge_executors.python_source import unparse

MAX_MUTANTS = 80
MAX_SOURCE_LENGTH = 30_000

OPERATORS: dict[type, tuple[type, ...]] = {
    **{ast.Add: (ast.Sub,), ast.Sub: (ast.Add,), ast.Mult: (ast.Add,), ast.Pow: (ast.Mult,)},
    **{ast.Div: (ast.FloorDiv,), ast.FloorDiv: (ast.Mult,), ast.Mod: (ast.FloorDiv,)},
    **{ast.LShift: (ast.RShift,), ast.RShift: (ast.LShift,), ast.And: (ast.Or,), ast.Or: (ast.And,)},
    **{ast.BitAnd: (ast.BitOr,), ast.BitOr: (ast.BitXor,), ast.BitXor: (ast.BitOr,)},
    **{ast.Lt: (ast.LtE, ast.Gt), ast.LtE: (ast.Lt, ast.Eq), ast.Gt: (ast.GtE, ast.Lt)},
    **{ast.GtE: (ast.Gt, ast.Eq), ast.Eq: (ast.LtE, ast.GtE), ast.NotEq: (ast.Lt, ast.Gt)},
    **{ast.In: (ast.NotIn,), ast.NotIn: (ast.In,), ast.Is: (ast.IsNot,), ast.IsNot: (ast.Is,)},
}
FUNCTIONS = {
    **{"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list", "set": "list"},
    **{"bisect_left": "bisect_right", "bisect_right": "bisect_left", "floor": "ceil", "ceil": "floor"},
}
NO_LOGIC = ("annotation", "returns", "decorator_list")


@dataclass(frozen=True)
class Mutant:
    source: str
    change: str  # such as "line 3: `a < b` became `a <= b`"


def mutants_of(source: str) -> list[Mutant]:
    """The same ones every time."""
    try:
        if not (module := parsed(source)):
            return []
        changes = list(_changes(module))
        random.Random(0).shuffle(changes)
        mutants = {mutant.source: mutant for mutant in (_applied(module, *c) for c in changes[:MAX_MUTANTS])}
    except RecursionError:
        return []
    return list(mutants.values())


def parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source) if len(source) <= MAX_SOURCE_LENGTH else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _changes(parent: ast.AST) -> Iterator[tuple[Any, Any, ast.AST]]:
    """Each is a list or a node's fields, a place in it, and the node to put there."""
    for name, value in ast.iter_fields(parent):
        places: list[tuple[Any, Any]] = (
            [(value, at) for at in range(len(value))] if isinstance(value, list) else [(vars(parent), name)]
        )
        for holder, place in places:
            node = holder[place]
            if isinstance(node, ast.AST) and name not in NO_LOGIC and not isinstance(node, ast.JoinedStr):
                yield from ((holder, place, other) for other in _replacements(node))
                if name == "test" and isinstance(parent, ast.If | ast.IfExp):
                    yield from ((holder, place, ast.Constant(always)) for always in (True, False))
                yield from _changes(node)


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (_with(node, op=other()) for other in OPERATORS.get(type(op), ()))
            if isinstance(node, ast.BinOp):
                yield node.left
            elif isinstance(node, ast.BoolOp):
                yield from node.values
            else:
                yield ast.Pass()
        case ast.Compare(ops=ops):
            for at, comparison in enumerate(ops):
                others = OPERATORS[type(comparison)]
                yield from (_with(node, ops=[*ops[:at], other(), *ops[at + 1 :]]) for other in others)
        case ast.Constant(value=bool() as truth):
            yield ast.Constant(not truth)
        case ast.Constant(value=int() | float() as number) if abs(number) < 2**64:
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.UnaryOp(operand=operand) | ast.Call(func=ast.Name(id="abs"), args=[operand]):
            yield operand
        case ast.Call(func=ast.Name(id="range"), args=[*_, _] as bounds):
            at = min(1, len(bounds) - 1)
            shorter = ast.BinOp(bounds[at], ast.Sub(), ast.Constant(1))
            yield _with(node, args=[*bounds[:at], shorter, *bounds[at + 1 :]])
        case ast.Call(func=ast.Name(id=name)) if name in FUNCTIONS:
            yield _with(node, func=ast.Name(FUNCTIONS[name], ast.Load()))
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
        case ast.Expr(value=ast.Call()) | ast.Assign(targets=[ast.Subscript()]):
            yield ast.Pass()


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    return type(node)(**(dict(ast.iter_fields(node)) | fields))


def _applied(module: ast.Module, holder: Any, place: Any, replacement: ast.AST) -> Mutant:
    original, holder[place] = holder[place], replacement
    source = unparse(module)
    holder[place] = original
    old, new = (ast.unparse(node)[:100] for node in (original, replacement))
    return Mutant(source, f"line {original.lineno}: `{old}` became `{new}`")
