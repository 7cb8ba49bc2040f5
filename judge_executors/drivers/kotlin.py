"""Kotlin's starter code, and what LeetCode supplies to it. The driver is in `runtime/jvm`."""

import re

from judge_executors.drivers import Program
from judge_executors.drivers.reflection import reflected_program, starter, without_package
from judge_executors.drivers.source_text import code_only
from judge_executors.signature import Function, Signature, split_type

UNSUPPORTED_TYPES = frozenset({"any"})
MAX_EXACT_INTEGER = None

PRIMITIVES = {"int": "Int", "long": "Long", "double": "Double", "bool": "Boolean", "char": "Char"}
TYPES = {
    **PRIMITIVES,
    **{"bigint": "BigInteger", "string": "String", "void": "Unit", "ListNode": "ListNode?"},
    **{"TreeNode": "TreeNode?", "array": "Array<{}>", "list": "List<{}>", "optional": "{}?"},
}
IMPLIED_IMPORTS = "import java.util.*; import java.math.*; import kotlin.math.*; "
FILE_ANNOTATIONS = re.compile(r"(?:\s*@file:[\w.]+(?:\([^)]*\))?)*")
IMPORTS_JAVA_DEQUE = re.compile(r"import\s+java\.util\.(?:\*|ArrayDeque)")
NODES = {
    "ListNode": "class ListNode(var `val`: Int = 0, var next: ListNode? = null)",
    "TreeNode": "class TreeNode(var `val`: Int = 0, var left: TreeNode? = null, var right: TreeNode? = null)",
}


def starter_code(signature: Signature) -> str:
    function = signature.function
    if not signature.is_design:
        return starter(signature, NODES, "class Solution", [_method(function)])
    return starter(signature, NODES, f"class {_call(function)}", map(_method, signature.methods))


def _method(function: Function) -> str:
    return f"fun {_call(function)}: {_type(function.returns)}"


def _call(function: Function) -> str:
    parameters = ", ".join(f"{_name(each.name)}: {_type(each.type)}" for each in function.parameters)
    return f"{_name(function.name)}({parameters})"


def _name(name: str) -> str:
    return f"`{name}`" if name in ("as", "fun", "in", "is", "object", "val", "var", "when") else name


def _type(type_: str) -> str:
    outer, inner = split_type(type_)
    if outer == "array" and inner in PRIMITIVES:
        return f"{PRIMITIVES[inner]}Array"
    return TYPES[outer].format(inner and _type(inner)).replace("??", "?")


def program(signature: Signature, solution: str) -> Program:
    source = without_package(solution)
    code = code_only(source)
    annotations = FILE_ANNOTATIONS.match(code)
    start = annotations.end() if annotations else 0
    imports = f" {IMPLIED_IMPORTS}{_deque_import(code)}"
    return reflected_program(signature, source[:start] + imports + source[start:], NODES)


def _deque_import(code: str) -> str:
    """`java.util.*` would hide Kotlin's own `ArrayDeque`, so it is named again unless Java's is meant."""
    variables = re.findall(r"\b(\w+)[ \t]*(?::[^=\n]{1,80})?=\s*ArrayDeque\b", code)
    used_as_java = set(re.findall(r"\b(\w+)\.(?:poll|peek|push|pop|offer)", code))
    is_declared_as_java = re.search(r"\b(?:Deque|Queue)<[^=\n]{1,80}=\s*ArrayDeque\b", code)
    if IMPORTS_JAVA_DEQUE.search(code) or is_declared_as_java or used_as_java.intersection(variables):
        return ""
    return "" if "kotlin.collections.ArrayDeque" in code else "import kotlin.collections.ArrayDeque; "
