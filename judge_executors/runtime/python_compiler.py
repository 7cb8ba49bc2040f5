"""Compiles a program once for all its runs, and runs none of it. Source on stdin, code on stdout."""

import _ast
import marshal
import os
import sys
from typing import Any

from python_loader import FILE_NAME, Program  # type: ignore[import-not-found]
from python_preamble import compiled_program, needed_imports  # type: ignore[import-not-found]


def main(program: Program) -> None:
    """The code is a pair: the whole module, and if the argument asks for it, only its imports.

    With the file `preamble`, the second is what the program needs of those imports. Their text comes
    first on stdout, and a NUL ends it.
    """
    program.start_clock()
    source = program.input().decode(errors="surrogateescape").removeprefix("\ufeff")
    needed = ""
    imports: Any
    try:
        if "preamble" in program.files:
            whole = compiled_program(source, FILE_NAME)
            needed = needed_imports(
                source, dict(each.split(":") for each in program.files["preamble"].splitlines())
            )
            imports = compile(needed, "preamble", "exec")
        else:
            whole = compile(source, FILE_NAME, "exec")
            imports = _imports(source) if "--imports" in program.arguments else None
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    os.write(1, needed.encode() + b"\0" + marshal.dumps((whole, imports)))


def _imports(source: str) -> Any:
    tree: Any = compile(source if "import" in source else "", FILE_NAME, "exec", _ast.PyCF_ONLY_AST)
    body: list[Any] = [node for node in tree.body if isinstance(node, _ast.Import | _ast.ImportFrom)]
    return compile(_ast.Module(body, []), FILE_NAME, "exec")
