"""Compiles a whole program as the harnesses with a preamble would run it.

A bundle carries a copy for judges without this package, whose Python may be older than ours.
"""

import _ast
import _symtable  # type: ignore[import-not-found]  # `symtable` takes longer to load than a case to run
from types import CodeType
from typing import Any

GLOBAL = (_symtable.GLOBAL_IMPLICIT, _symtable.GLOBAL_EXPLICIT)
WRAPPER = "def _program(): pass\n_program()"


def needed_imports(source: str, imports: "dict[str, str]") -> str:
    """Of `imports`, by name, those that the program reads as globals and does not assign."""
    if not imports:
        return ""
    try:
        module = _symtable.symtable(source, "", "exec")
    except SyntaxError:  # it compiles only as a function's body
        return "\n".join(imports.values())
    used, scopes = set(), [module]
    for scope in scopes:
        scopes += scope.children
        for name, flags in scope.symbols.items():
            is_global = scope is module or (flags >> _symtable.SCOPE_OFF) & _symtable.SCOPE_MASK in GLOBAL
            if is_global and flags & _symtable.USE and not module.symbols.get(name, 0) & _symtable.DEF_LOCAL:
                used.add(name)
    return "\n".join(line for name, line in imports.items() if name in used)


def compiled_program(source: str, file_name: str) -> CodeType:
    try:
        return compile(source, file_name, "exec", dont_inherit=True)
    except SyntaxError as error:
        if "'return' outside" not in error.msg and "nonlocal" not in error.msg:
            raise
    # The tree keeps the solution's own line numbers.
    program: Any = compile(source, file_name, "exec", _ast.PyCF_ONLY_AST)
    wrapper: Any = compile(WRAPPER, file_name, "exec", _ast.PyCF_ONLY_AST)
    imports = [node for node in program.body if isinstance(node, (_ast.Import, _ast.ImportFrom))]
    wrapper.body[0].body = [node for node in program.body if node not in imports]
    wrapper.body[:0] = imports
    return compile(wrapper, file_name, "exec", dont_inherit=True)
