"""Making a whole Python solution of what a model wrote. The code is parsed, and never run."""

import ast
import builtins
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from codearena_dmoj.llm.questions import Question, declares
from problem_importers import python_code

MAX_PARSED_LENGTH = 256 * 1024
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom)
FUTURE_IMPORT = re.compile(r"(?m)^from __future__ import .*\n")


def parsed(code: str) -> ast.Module | None:
    try:
        return python_code.parse(code, "the code") if len(code) <= MAX_PARSED_LENGTH else None
    except (ValueError, RecursionError):
        return None


def defines(code: str, entry_point: str) -> bool:
    """With more than a placeholder for its body. Broken code that tries to counts too."""
    if entry_point not in code:  # spares parsing it
        return False
    code = textwrap.dedent(code)
    module = parsed(code) or parsed(f"{code.rstrip()} ...")
    if not module:
        return declares(code, entry_point)
    if _returns(module):
        return False
    named = (node for node in ast.walk(module) if getattr(node, "name", None) == entry_point)
    assigned = (each for each in module.body if isinstance(each, ast.Assign))
    return any(map(_does_something, named)) or any(entry_point in _bound(each) for each in assigned)


def _does_something(node: ast.AST) -> bool:
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        return any(map(_does_something, node.body))
    return not isinstance(
        node.value if isinstance(node, ast.Expr) else node, ast.Pass | ast.Constant | ast.alias
    )


def is_body(code: str) -> bool:
    """Whether it is the inside of a function, whose first line may have lost its indent."""
    modules = (parsed(textwrap.dedent(lost + code)) for lost in ("", " " * 4, " " * 8))
    if module := next(filter(None, modules), None):
        return _returns(module) or (code[0].isspace() and runs_something(code))
    return bool(re.search(r"\breturn\b", code)) and not re.match(r"def |class |import |from |#include", code)


def compiles(code: str) -> bool:
    module = parsed(code)
    return bool(module and not _returns(module))


def _returns(module: ast.Module) -> bool:
    """From outside any function."""
    nodes: list[ast.AST] = [module]
    for node in nodes:
        nodes += (child for child in ast.iter_child_nodes(node) if not isinstance(child, FUNCTIONS))
    return any(isinstance(node, ast.Return) for node in nodes)


def runs_something(code: str) -> bool:
    module = parsed(textwrap.dedent(code))
    return not module or not all(map(_is_definition, module.body))


def as_whole(code: str, question: Question) -> str:
    """Puts a body under its signature, and a method in its class."""
    starter, flat = question.starter_code, textwrap.dedent(code)
    if defines(code, question.entry_point) or re.search(r"(?m)^class Solution\b", code):
        if re.search(rf"(?m)^def {re.escape(question.entry_point)}\(\s*self\b", flat):
            return f"class Solution:\n{textwrap.indent(flat, '    ')}"
        return flat
    signatures = re.findall(r"(?m)^( *)def ", starter)
    if not signatures:
        return code
    indent = f"{signatures[-1]}    "
    # A server may strip the first line's indent, and a body may be followed by helpers.
    bodies = [code] if code[:1].isspace() else []
    bodies += [textwrap.indent(textwrap.dedent(lost + code), indent) for lost in ("", "    ", indent)]
    wholes = [f"{starter.rstrip()}\n{body}" for body in bodies]
    return next(filter(compiles, wholes), wholes[0])


def without_examples(code: str, entry_point: str) -> str:
    """Drops the top-level statements that try the solution out, for they may crash or wait for input."""
    if not (module := parsed(code)) or all(map(_is_definition, module.body)):
        return code
    needed = {entry_point}.union(*(_needed(each) for each in module.body if _is_definition(each)))
    tried = {entry_point, "Solution", "input"}
    lines: list[str | None] = list(code.split("\n"))
    for statement in module.body:
        stores = (node for node in ast.walk(statement) if isinstance(getattr(node, "ctx", None), ast.Store))
        is_set_up = _bound(statement) & needed or not all(isinstance(node, ast.Name) for node in stores)
        is_guarded = "__name__" in python_code.names_in(statement)
        if _is_definition(statement) or is_set_up or is_guarded:
            continue
        if python_code.names_in(statement) & tried:
            tried |= _bound(statement)
            for number in range(statement.lineno - 1, statement.end_lineno or 0):
                lines[number] = None
    return "\n".join(line for line in lines if line is not None)


@dataclass(frozen=True)
class _Supply:
    order: int
    source: str
    statement: ast.stmt = field(compare=False)


class Surroundings:
    """The imports, helpers and constants of the starter code and a reply's other blocks. A later one wins."""

    def __init__(self, sources: Iterable[str]) -> None:
        self._by_name: dict[str, _Supply] = {}
        for order, (statement, source) in enumerate(_statements(sources)):
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            supply = _Supply(-1 if is_import else order, source, statement)
            names = {statement.name} if hasattr(statement, "name") else _bound(statement)
            self._by_name |= dict.fromkeys(names, supply)

    def added_to(self, code: str) -> str:
        """Only what the code uses and lacks."""
        if not (module := parsed(code)):
            return code
        wanted, seen = _needed(module), _bound(ast.Module([*filter(_is_definition, module.body)], []))
        supplies = set()
        while wanted:
            seen.add(name := wanted.pop())
            if supply := self._by_name.get(name) or self._by_name.get("*"):
                supplies.add(supply)
                wanted |= _needed(supply.statement) - seen
        if not supplies:
            return code
        sources = [each.source for each in sorted(supplies, key=lambda each: (each.order, each.source))]
        return "".join(FUTURE_IMPORT.findall(code)) + "\n\n".join([*sources, FUTURE_IMPORT.sub("", code)])


def _is_definition(statement: ast.stmt) -> bool:
    return isinstance(statement, DEFINITIONS)


def _statements(sources: Iterable[str]) -> Iterator[tuple[ast.stmt, str]]:
    for source in map(textwrap.dedent, sources):
        module = parsed(source) or parsed(f"{source.rstrip()} ...")  # starter code may end at a colon
        lines = source.split("\n")
        for statement in module.body if module else ():
            if isinstance(statement, (*DEFINITIONS, ast.Assign, ast.AnnAssign)):
                first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])
                yield statement, "\n".join(lines[first - 1 : statement.end_lineno])


def _bound(tree: ast.AST) -> set[str]:
    """In any scope."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif name := getattr(node, "name", None):
            names.add(name)
    return names


def _needed(tree: ast.AST) -> set[str]:
    shared = {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
    return python_code.names_in(tree) - (_bound(tree) - shared) - vars(builtins).keys()
