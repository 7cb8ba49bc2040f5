"""Ruby's starter code, and the files that go into the sandbox beside a solution."""

import dataclasses
import json
import re
import textwrap

from judge_executors.drivers import Program
from judge_executors.drivers.source_text import snake_case
from judge_executors.runtime import runtime_file
from judge_executors.signature import Function, Signature, split_type

UNSUPPORTED_TYPES = frozenset({"any"})
MAX_EXACT_INTEGER = None

TYPES = {
    **{"int": "Integer", "long": "Integer", "bigint": "Integer", "double": "Float", "bool": "Boolean"},
    **{"char": "Character", "string": "String", "void": "Void", "ListNode": "ListNode"},
    **{"TreeNode": "TreeNode", "array": "{}[]", "list": "{}[]", "optional": "{}?"},
}
NODES = {
    "ListNode": "# Supplied: ListNode.new(val = 0, next = nil), with accessors so named.\n",
    "TreeNode": "# Supplied: TreeNode.new(val = 0, left = nil, right = nil), with accessors so named.\n",
}
RESERVED = re.compile(
    "alias|and|begin|break|case|class|def|do|end|ensure|in|module|next|nil|not|or|redo|rescue|retry|self"
    "|super|then|undef|unless|until|when|yield"
)


def starter_code(signature: Signature) -> str:
    notes = "".join(note for name, note in NODES.items() if name in signature.type_names())
    if not signature.is_design:
        return notes + _definition(signature.function)
    constructor = dataclasses.replace(signature.function, name="initialize")
    members = "\n".join(map(_definition, (constructor, *signature.methods)))
    return f"{notes}class {_class_name(signature)}\n{textwrap.indent(members, '    ')}end\n"


def _definition(function: Function) -> str:
    types = {_variable(each.name): _type(each.type) for each in function.parameters}
    notes = "".join(f"# @param {{{type_}}} {name}\n" for name, type_ in types.items())
    header = f"def {snake_case(function.name)}({', '.join(types)})"
    return f"{notes}# @return {{{_type(function.returns)}}}\n{header}\n    \nend\n"


def _type(type_: str) -> str:
    outer, inner = split_type(type_)
    return TYPES[outer].format(inner and _type(inner))


def _variable(name: str) -> str:
    name = snake_case(name)
    return f"{name}_" if RESERVED.fullmatch(name) else name


def _class_name(signature: Signature) -> str:
    return signature.function.name[0].upper() + signature.function.name[1:]


def program(signature: Signature, solution: str) -> Program:
    task = {
        "signature": dataclasses.asdict(signature),
        "class_name": _class_name(signature),
        "ruby_names": {each.name: snake_case(each.name) for each in (signature.function, *signature.methods)},
    }
    return Program(solution, {"driver.rb": runtime_file("ruby_driver.rb"), "task.json": json.dumps(task)})
