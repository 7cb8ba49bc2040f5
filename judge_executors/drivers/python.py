"""Python's starter code, and the files that go into the sandbox beside a solution."""

import dataclasses
import json
import re
from typing import Any

from judge_executors.drivers import Program
from judge_executors.harnesses import STARRED_MODULES, Preamble
from judge_executors.preambles import imports_by_name
from judge_executors.signature import Function, Signature, split_type

UNSUPPORTED_TYPES: frozenset[str] = frozenset()
MAX_EXACT_INTEGER = None

TYPES = {
    **{"int": "int", "long": "int", "bigint": "int", "double": "float", "bool": "bool"},
    **{"char": "str", "string": "str", "any": "Any", "void": "None"},
    **{"ListNode": "Optional[ListNode]", "TreeNode": "Optional[TreeNode]"},
    **{"array": "List[{}]", "list": "List[{}]", "optional": "Optional[{}]"},
}

LEETCODE_PREAMBLE: Preamble = (
    *((module, "*") for module in STARRED_MODULES),
    *((module, "") for module in ("numpy as np", "sortedcontainers", "fractions", "time")),
    ("sortedcontainers", "SortedList SortedDict SortedSet"),
    ("collections", "Counter OrderedDict ChainMap"),
    ("fractions", "Fraction"),
)


def starter_code(signature: Signature) -> str:
    if not signature.is_design:
        return f"class Solution:\n{_header(signature.function)}"
    constructor = dataclasses.replace(signature.function, name="__init__")
    return f"class {signature.function.name}:\n" + "\n".join(map(_header, (constructor, *signature.methods)))


def _header(function: Function) -> str:
    parameters = "".join(f", {each.name}: {_type(each.type)}" for each in function.parameters)
    return f"    def {function.name}(self{parameters}) -> {_type(function.returns)}:\n        "


def _type(type_: str) -> str:
    outer, inner = split_type(type_)
    return TYPES[outer].format(inner and _type(inner))


def program(signature: Signature, solution: str, is_plain: bool = False) -> Program:
    return Program(
        solution, {"driver": "python_driver", "task.json": json.dumps(task(signature, solution, is_plain))}
    )


def task(signature: Signature, solution: str, is_plain: bool) -> dict[str, Any]:
    """What `runtime.python_driver` is told. For `is_plain`, see `Harness.is_plain_python`."""
    imports = "" if is_plain else implied_imports(solution)
    return {"signature": dataclasses.asdict(signature), "imports": imports, "keeps_types": is_plain}


def implied_imports(solution: str) -> str:
    # A name that code calls is LeetCode's function; with a dot after it, it is the module.
    uses = set(re.findall(r"(?<![\w.])([A-Za-z]\w*)(\.?)", solution))
    names = {name: imports_by_name(LEETCODE_PREAMBLE).get(name) for name, _ in uses}
    for name, dot in uses:
        if name in STARRED_MODULES and (dot or not names[name]):
            names[name] = f"import {name}"
    return "\n".join(sorted(filter(None, names.values())))
