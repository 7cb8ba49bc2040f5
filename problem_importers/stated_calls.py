"""The calls and answers that a statement writes in Python, as doctests or in prose. They are only read."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from problem_importers import python_code

MAX_VALUE_LENGTH = 1000
STRING = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
SCALAR = re.compile(rf"{STRING}|[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|[A-Za-z]+\b")
BRACKET_OR_STRING = re.compile(rf"{STRING}|[][(){{}}]")
CONSTANTS = {"true": True, "false": False, "none": None, "null": None}

# Between a call and its answer: a sign, a few words, or a doctest's line break.
GIVES = re.compile(r"(?:\) == set\(|[ #]*(?:=+>?|-+>|[➞→]|(?:should )?returns?\b)\s*|(?: *#.*)? *\n *)")
SUM = re.compile(r"[-+*/\d. ]{3,80}= *")  # as in `19 - 5 - 6 = 8`
# What may follow an answer, unlike the rest of a sum.
ENDING = re.compile(r" *(?:$|[.,;#()`]|[A-Za-z])", re.MULTILINE)
OPENS_ARGUMENTS = re.compile(r"\bInput *:\s*|\b(?:[Ff]or|[Gg]iven) +(?=\w+ *=)|^ *(?=\w+ *= )", re.MULTILINE)
BEFORE_ARGUMENT = re.compile(r"[\s,]*(?:and +)?(?:\w+ *[=:]\s*)?")
THEN_ANSWER = re.compile(
    r"[\s,]*(?:Output *:|return\b|[^\n]{0,60}?\b(?:output|result) should be|result *=)\s*", re.IGNORECASE
)

Call = tuple[list[Any], Any]  # the arguments, and the answer


def stated_calls(statement: str, name: str) -> list[Call]:
    """In the first of the ways of writing them that gives any."""
    # Some statements call the function by a name that it once had.
    defined = "|".join(re.findall(r"\bdef (\w+)", statement))
    other_name = rf"^[ >*]*(?:assert )?(?!(?:{defined})\()\w+"
    return (
        list(_written_calls(statement, rf"(?<!def )\b{re.escape(name)}"))
        or list(_described_calls(statement))
        or list(_written_calls(statement, other_name))
    )


def _written_calls(text: str, name: str) -> Iterator[Call]:
    """Such as `add(1, 2) ==> 3`."""
    for found in re.finditer(rf"{name} ?(?=\()", text, re.MULTILINE):
        with suppress(ValueError):
            end = _end_of_value(text, found.end())
            arguments = _arguments(text[found.end() : end])
            if text.endswith("isclose(", 0, found.start()):
                yield arguments, _answer_at(text, end + len(", "))
            elif gives := GIVES.match(text, end):
                yield arguments, _answer_at(text, gives.end())


def _described_calls(text: str) -> Iterator[Call]:
    """Such as `For a = 1, b = 2 the output should be 3`, or lines that start with `Input:` and `Output:`."""
    at = 0
    while opening := OPENS_ARGUMENTS.search(text, at):
        at, arguments = opening.end(), list[Any]()
        with suppress(ValueError):
            while before := BEFORE_ARGUMENT.match(text, at):
                if arguments and before[0].strip().lower().startswith(("output", "result")):
                    break
                value, at = _value_at(text, before.end())
                arguments.append(value)
        if arguments and (then := THEN_ANSWER.match(text, at)):
            with suppress(ValueError):
                yield arguments, _answer_at(text, then.end())
        at = max(at, opening.start() + 1)


def _answer_at(text: str, at: int) -> Any:
    worked_out = SUM.match(text, at)
    answer, end = _value_at(text, worked_out.end() if worked_out else at)
    if not ENDING.match(text, end):
        raise ValueError("the answer goes on")
    return answer


def _value_at(text: str, at: int) -> tuple[Any, int]:
    end = _end_of_value(text, at)
    return _literal(_expression(text[at:end])), end


def _end_of_value(text: str, at: int) -> int:
    if scalar := SCALAR.match(text, at, at + MAX_VALUE_LENGTH):
        return scalar.end()
    if text.startswith(("(", "[", "{"), at):
        depth = 0
        for token in BRACKET_OR_STRING.finditer(text, at, at + MAX_VALUE_LENGTH):
            depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
            if not depth:
                return token.end()
    raise ValueError("no value starts here")


def _arguments(bracketed: str) -> list[Any]:
    call = _expression(f"call{bracketed}")
    assert isinstance(call, ast.Call)
    return list(map(_literal, [*call.args, *(keyword.value for keyword in call.keywords)]))


def _expression(source: str) -> ast.expr:
    match python_code.parse(source, "an example").body:
        case [ast.Expr(value)]:
            return value
    raise ValueError("it is no expression")


class _Constants(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(CONSTANTS[node.id.lower()]) if node.id.lower() in CONSTANTS else node


def _literal(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(_Constants().visit(node))
    except (TypeError, RecursionError):  # such as a list in a set
        raise ValueError("it is no plain value") from None
