"""A harness's imports, as a statement for each name, so that a program pays only for those that it uses."""

import builtins
import re
from functools import cache
from importlib import import_module

from judge_executors.harnesses import Preamble


def mentioned_imports(preamble: Preamble, source: str) -> dict[str, str]:
    imports = imports_by_name(preamble)
    return {name: imports[name] for name in sorted(imports.keys() & re.findall(r"\w+", source))}


@cache
def imports_by_name(preamble: Preamble) -> dict[str, str]:
    """A later import wins, as in Python. None hides a built-in: `math.pow` takes no modulus."""
    imports = {}
    for module, names in preamble:
        if not names:
            imports[module.split()[-1]] = f"import {module}"
        for name in _public_names(module) if names == "*" else names.split():
            if not hasattr(builtins, name):
                imports[name] = f"from {module} import {name}"
    return imports


def _public_names(module_name: str) -> list[str]:
    module = import_module(module_name)
    return [name for name in getattr(module, "__all__", dir(module)) if not name.startswith("_")]
