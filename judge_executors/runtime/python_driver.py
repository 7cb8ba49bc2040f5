"""Calls a Python solution with each case. The protocol is in `judge_executors.drivers`."""

import gc
import json
import os
import sys
import time
from types import CodeType
from typing import Any

from python_loader import FILE_NAME, Program  # type: ignore[import-not-found]
from python_places import places_of  # type: ignore[import-not-found]
from python_values import answer_to_json, arguments_from_json, typed_answer_to_json  # type: ignore[import-not-found]

MAX_NODES = 10**7  # a cycle never ends
CHEAP_LOAD_SECONDS = 0.003


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


def list_from_values(values: list[Any]) -> ListNode | None:
    head = None
    for value in reversed(values):
        head = ListNode(value, head)
    return head


def list_values(node: Any) -> list[Any]:
    values: list[Any] = []
    while node is not None:
        values.append(node.val)
        node = node.next
        if len(values) > MAX_NODES:
            raise ValueError("the list has a cycle")
    return values


def tree_from_values(values: list[Any]) -> TreeNode | None:
    nodes = [None if value is None else TreeNode(value) for value in values]
    children = iter(nodes[1:])
    for node in filter(None, nodes):
        node.left, node.right = next(children, None), next(children, None)
    return nodes[0] if nodes else None


def tree_values(root: Any) -> list[Any]:
    nodes = [root]
    for node in nodes:
        if node is not None:
            nodes += node.left, node.right
        if len(nodes) > MAX_NODES:
            raise ValueError("the tree has a cycle")
    while nodes and nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


FROM_JSON: dict[str, Any] = {"ListNode": list_from_values, "TreeNode": tree_from_values, "double": float}
TO_JSON: dict[str, Any] = {"ListNode": list_values, "TreeNode": tree_values, "void": lambda _: None}


def convert(value: Any, type_: str, converters: dict[str, Any]) -> Any:
    outer, _, rest = type_.partition("<")
    if not rest:
        return converters[outer](value) if outer in converters else value
    if value is None or rest.rstrip(">").rpartition("<")[2] not in converters:
        return value
    if outer == "optional":
        return convert(value, rest[:-1], converters)
    return [convert(item, rest[:-1], converters) for item in value]


def arguments_for(function: dict[str, Any], values: list[Any]) -> list[Any]:
    # An untyped problem may pass more or fewer arguments than its signature lists.
    arguments = list(values)
    for at, parameter in enumerate(function["parameters"][: len(values)]):
        arguments[at] = convert(values[at], parameter["type"], FROM_JSON)
    return arguments


def call_function(names: dict[str, Any], signature: dict[str, Any], values: list[Any]) -> Any:
    function, position = signature["function"], signature["answer_parameter"]
    arguments = arguments_for(function, values)
    if hasattr(names.get("Solution"), function["name"]):
        returned = getattr(names["Solution"](), function["name"])(*arguments)
    else:
        returned = defined(names, function["name"])(*arguments)
    if position is None:
        return convert(returned, function["returns"], TO_JSON)
    changed = convert(arguments[position], function["parameters"][position]["type"], TO_JSON)
    return changed if function["returns"] == "void" else [returned, changed]


def call_methods(names: dict[str, Any], signature: dict[str, Any], values: list[Any]) -> Any:
    (_, *called), (first, *arguments) = values
    methods = {method["name"]: method for method in signature["methods"]}
    instance = defined(names, signature["function"]["name"])(*arguments_for(signature["function"], first))
    answers: list[Any] = [None]
    for name, given in zip(called, arguments, strict=True):
        returned = getattr(instance, name)(*arguments_for(methods[name], given))
        answer = convert(returned, methods[name]["returns"], TO_JSON)
        # Copied now, since a later call may change a list that was returned.
        answers.append(answer if type(answer) is int else json.loads(answer_to_json(answer)))
    return answers


def defined(names: dict[str, Any], name: str) -> Any:
    if name not in names:
        raise NameError(f"the solution does not define {name}")
    return names[name]


class Loader:
    """Gives each case a freshly run module, so that globals and default arguments start clean.

    A module that computes tables as it loads is run only once, as on LeetCode.
    """

    def __init__(self, whole: CodeType, imports: CodeType, supplied: dict[str, Any]) -> None:
        self.whole, self.imports = whole, imports
        self.supplied = supplied
        self.kept: dict[str, Any] | None = None
        self.has_loaded = False

    def load(self) -> dict[str, Any]:
        if self.kept is not None:
            return self.kept
        if self.has_loaded:
            return self._run()
        # Only the first load decides: a later one may be charged for collecting a case's garbage.
        self.has_loaded = True
        exec(self.imports, {})  # so that their one-off cost is not taken for the module's own
        began = time.process_time()
        names = self._run()
        if time.process_time() - began > CHEAP_LOAD_SECONDS:
            self.kept = names
        return names

    def _run(self) -> dict[str, Any]:
        module = sys.modules["solution"] = type(sys)("solution")
        names = vars(module)
        names.update(self.supplied)
        exec(self.whole, names)
        return names


def main(program: Program) -> None:
    mark, _, *lines = program.input().decode().removesuffix("\n").split("\n")
    task = json.loads(program.files["task.json"])
    supplied = {"ListNode": ListNode, "TreeNode": TreeNode}
    exec(task["imports"], supplied)
    call = call_methods if task["signature"]["methods"] else call_function
    to_json = typed_answer_to_json if task["keeps_types"] else answer_to_json
    # Read before the clock starts, and hidden from the collector, whose visits would be timed.
    gc.disable()
    cases = [arguments_from_json(lines.pop()) for _ in range(len(lines))]
    gc.freeze()
    gc.enable()
    frames = os.dup(1)
    sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115 - for the rest of the run

    whole, imports = program.start()
    loader = Loader(whole, imports, supplied)
    while cases:
        try:
            frame = "= " + to_json(call(loader.load(), task["signature"], cases.pop()))
        except MemoryError:
            raise
        except Exception as error:
            frame = (
                f"! {type(error).__name__}: {' '.join(str(error)[:500].split())}{places_of(error, FILE_NAME)}"
            )
        os.write(frames, f"\n{mark} {frame}\n".encode(errors="replace"))
