"""Making a whole Python solution of what a model wrote. The code is parsed, and never run."""

import ast
import re
import textwrap

from codearena_dmoj.llm.python_statements import DEFINITIONS, FUNCTIONS, parsed
from codearena_dmoj.llm.questions import Question, declares
from problem_importers.python_code import names_in


def defines(code: str, entry_point: str) -> bool:
    """With more than a placeholder for its body. Broken code that tries to counts too."""
    if entry_point not in code:  # spares parsing it
        return False
    code = at_the_margin(code)
    module = parsed(code) or parsed(f"{code.rstrip()} ...")
    if not module:
        return declares(code, entry_point)
    if _returns(module):
        return False
    named = (node for node in ast.walk(module) if getattr(node, "name", None) == entry_point)
    targets = (target for each in module.body if isinstance(each, ast.Assign) for target in each.targets)
    return any(map(_does_something, named)) or any(entry_point in names_in(each) for each in targets)


def _does_something(node: ast.AST) -> bool:
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        return any(map(_does_something, node.body))
    return not isinstance(
        node.value if isinstance(node, ast.Expr) else node, ast.Pass | ast.Constant | ast.alias
    )


def is_body(code: str) -> bool:
    """Whether it is the inside of a function, whose first line may have lost its indent."""
    modules = (parsed(textwrap.dedent(each)) for each in _first_indents(code, " " * 8))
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
    return not module or not all(isinstance(each, DEFINITIONS) for each in module.body)


def as_whole(code: str, question: Question) -> str:
    """Puts a body under its signature, and a method in its class."""
    starter, flat = question.starter_code, at_the_margin(code)
    if defines(code, question.entry_point) or re.search(r"(?m)^class Solution\b", code):
        if re.search(rf"(?m)^def {re.escape(question.entry_point)}\(\s*self\b", flat):
            return f"class Solution:\n{textwrap.indent(flat, '    ')}"
        return flat
    signatures = re.findall(r"(?m)^( *)def ", starter)
    if not signatures:
        return code
    indent = f"{signatures[-1]}    "
    code = code.lstrip("\n")
    starts = _first_indents(code, indent)
    # As it stands, a body may be followed by helpers at the margin.
    bodies = starts if code[:1].isspace() else []
    bodies = bodies + [textwrap.indent(textwrap.dedent(each), indent) for each in starts]
    wholes = [f"{starter.rstrip()}\n{body}" for body in [*bodies, indent + code]]
    return next(filter(compiles, wholes), wholes[0])


def at_the_margin(code: str) -> str:
    """Also without the space that a tokenizer may put before the first word."""
    flat = textwrap.dedent(code)
    return flat[1:] if re.match(r" \S", flat) and parsed(flat[1:]) else flat


def _first_indents(code: str, indent: str) -> list[str]:
    """A tokenizer may take a space from the first line or add one, and a server may strip it."""
    if code.startswith(" "):
        return [code, f" {code}", code[1:]]
    return [lost + code for lost in ("", "    ", indent, "  ", "\t")]
