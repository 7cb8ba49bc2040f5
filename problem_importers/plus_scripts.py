"""EvalPlus's copies on the Hugging Face hub, where a script holds all of a task's inputs and answers.

The script is only read. Its own comparison is left aside, as that is broken for some tasks.
"""

import ast
import math
from dataclasses import dataclass
from typing import Any

from problem_importers import python_code

CONSTANTS = {"inf": math.inf, "nan": math.nan}


@dataclass(frozen=True)
class Suite:
    inputs: list[Any]
    answers: list[Any] | None  # None where they are too large to store, so the script works them out
    tolerance: float
    function_name: str  # as the script calls the solution


def suite_in(script: str) -> Suite | None:
    """None for any other script."""
    if len(script) > python_code.MAX_SOURCE_LENGTH:
        return None
    *_, last = statements = python_code.parse(script, "its test").body or [ast.Pass()]
    if isinstance(last, ast.FunctionDef):
        statements = last.body
    match statements:
        case [
            *_,
            ast.Assign([ast.Name("inputs")], inputs),
            ast.Assign([ast.Name("results")], results),
            ast.For(body=[check]),
        ]:
            return _suite(inputs, results, check)
        case [*_, ast.Assign([ast.Name("inputs")], inputs), ast.For(body=[check])]:
            return _suite(inputs, None, check)
    return None


def _suite(inputs: ast.expr, results: ast.expr | None, check: ast.stmt) -> Suite | None:
    match check:
        case ast.Expr(
            ast.Call(ast.Name("assertion"), [call, *_, ast.Constant(int() | float() as tolerance)])
        ) | ast.Assert(
            ast.Compare(
                ast.Call(ast.Name("_poly"), [ast.Starred(call), *_]), _, [ast.Constant(float() as tolerance)]
            )
        ):
            try:
                arguments = list(map(list, _value(inputs)))
                answers = list(_value(results)) if results else None
            except (TypeError, ValueError):
                return None
            return Suite(arguments, answers, tolerance, python_code.called_name(call))
    return None


class _Constants(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(CONSTANTS[node.id]) if node.id in CONSTANTS else node


def _value(node: ast.expr) -> Any:
    return ast.literal_eval(_Constants().visit(node))
