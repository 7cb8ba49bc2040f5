"""Rust's starter code, and the program around a solution, by LeetCode's conventions."""

import re

from judge_executors.drivers import Program
from judge_executors.drivers.source_text import as_comment, code_only, snake_case
from judge_executors.signature import Function, Signature, split_type

UNSUPPORTED_TYPES = frozenset({"bigint", "any"})
MAX_EXACT_INTEGER = None

# The driver brings the C entry point, so a solution may have a `main` of its own.
FIRST_WORDS = "#![no_main] "

TYPES = {
    **{"int": "i32", "long": "i64", "double": "f64", "bool": "bool", "char": "char", "string": "String"},
    **{"ListNode": "Option<Box<ListNode>>", "TreeNode": "Option<Rc<RefCell<TreeNode>>>"},
    **{"array": "Vec<{}>", "list": "Vec<{}>", "optional": "Option<{}>"},
}
KEYWORDS = re.compile(
    "abstract|as|async|await|become|box|break|const|continue|do|dyn|else|enum|extern|final|fn|for|if|impl|in|let"
    "|loop|macro|match|mod|move|mut|override|priv|pub|ref|return|static|struct|trait|try|type|typeof|unsafe"
    "|unsized|use|virtual|where|while|yield"
)
NODES = {
    "ListNode": """\
#[derive(PartialEq, Eq, Clone, Debug)]
pub struct ListNode {
    pub val: i32,
    pub next: Option<Box<ListNode>>,
}
impl ListNode {
    pub fn new(val: i32) -> Self { ListNode { val, next: None } }
}
""",
    "TreeNode": """\
#[derive(PartialEq, Eq, Debug)]
pub struct TreeNode {
    pub val: i32,
    pub left: Option<Rc<RefCell<TreeNode>>>,
    pub right: Option<Rc<RefCell<TreeNode>>>,
}
impl TreeNode {
    pub fn new(val: i32) -> Self { TreeNode { val, left: None, right: None } }
}
""",
}
NODE_TRAITS = {
    "ListNode": """\
impl arena_driver::List for ListNode {
    fn node(val: i32, next: Option<Box<Self>>) -> Self { Self { val, next } }
    fn fields(&self) -> (i32, &Option<Box<Self>>) { (self.val, &self.next) }
}""",
    "TreeNode": """\
impl arena_driver::Tree for TreeNode {
    fn node(val: i32) -> Self { Self { val, left: None, right: None } }
    fn fields(&mut self) -> (i32, [&mut Option<Rc<RefCell<Self>>>; 2]) {
        (self.val, [&mut self.left, &mut self.right])
    }
}""",
}
SUPPLIED = "pub use std::{cell::RefCell, collections::*, rc::Rc};\npub struct Solution;"


def starter_code(signature: Signature) -> str:
    types, function = signature.type_names(), signature.function
    notes = "".join(as_comment(text) for name, text in NODES.items() if name in types)
    if "TreeNode" in types:
        notes += "use std::cell::RefCell;\nuse std::rc::Rc;\n"
    if not signature.is_design:
        parameters = _parameters(function, signature.answer_parameter)
        stub = _stub(f"pub fn {_snake(function.name)}", parameters, _returns(function))
        return f"{notes}impl Solution {{\n{stub}}}\n"
    stubs = [_stub("fn new", _parameters(function), " -> Self")]
    for method in signature.methods:
        stubs.append(
            _stub(f"fn {_snake(method.name)}", ["&mut self", *_parameters(method)], _returns(method))
        )
    return (
        f"{notes}struct {function.name} {{\n    \n}}\n\nimpl {function.name} {{\n" + "\n".join(stubs) + "}\n"
    )


def _stub(head: str, parameters: list[str], returns: str) -> str:
    return f"    {head}({', '.join(parameters)}){returns} {{\n        \n    }}\n"


def _parameters(function: Function, changed: int | None = None) -> list[str]:
    return [
        f"{_snake(each.name)}: {'&mut ' if index == changed else ''}{_type(each.type)}"
        for index, each in enumerate(function.parameters)
    ]


def _returns(function: Function) -> str:
    return "" if function.returns == "void" else f" -> {_type(function.returns)}"


def _type(type_: str) -> str:
    outer, inner = split_type(type_)
    return TYPES[outer].format(inner and _type(inner))


def _snake(name: str) -> str:
    snake = snake_case(name)
    return f"r#{snake}" if KEYWORDS.fullmatch(snake) else snake


def program(signature: Signature, solution: str) -> Program:
    solution = solution.removeprefix("\ufeff")
    code = code_only(solution)
    types = signature.type_names()
    nodes = [text for name, text in NODES.items() if name in types or name in code]
    steps = _design_steps(signature, code) if signature.is_design else _function_steps(signature, code)
    lines = [
        FIRST_WORDS + solution,
        # Whatever the solution defines or imports itself hides the same name in a glob.
        "use arena_supplied::*;",
        *("mod arena_supplied {", SUPPLIED, *nodes, "}"),
        "mod arena_main {",
        "use std::{cell::RefCell, rc::Rc};",
        *(f"use crate::{name};\n{text}" for name, text in NODE_TRAITS.items() if name in types),
        '#[no_mangle] extern "C" fn main() -> i32 { arena_driver::run(answer_case); 0 }',
        *("fn answer_case(case: &mut arena_driver::Case) {", "case.pass();", *steps, "}"),
        "}\n",
    ]
    return Program("\n".join(lines))


def _defined_name(name: str, code: str) -> str:
    """LeetCode's snake case follows no one rule around digits and capitals, so any such spelling will do."""
    defined = re.findall(r"\bfn\s+((?:r#)?\w+)", code)
    letters = name.replace("_", "").lower()
    alike = (each for each in defined if each.replace("_", "").lower() == letters)
    return _snake(name) if _snake(name) in defined else next(alike, _snake(name))


def _call(function: Function, name: str, changed: int | None = None) -> str:
    """The solution's own declaration decides the type of each argument that is not changed."""
    names = [f"argument_{index}" for index in range(len(function.parameters))]
    reads = [f"let {each} = case.read();" for each in names]
    if changed is not None:
        reads[changed] = f"let mut changed: {_type(function.parameters[changed].type)} = case.read();"
        names[changed] = "&mut changed"
    return "\n".join([*reads, f"let mut answer = {name}({', '.join(names)});"])


def _write_answer(function: Function) -> str:
    return 'case.put("null");' if function.returns == "void" else "case.write(&answer);"


def _function_steps(signature: Signature, code: str) -> list[str]:
    function, position = signature.function, signature.answer_parameter
    owner = "crate::Solution" if re.search(r"\bimpl\s+Solution\b", code) else "crate"
    call = _call(function, f"{owner}::{_defined_name(function.name, code)}", position)
    if position is None:
        return [call, _write_answer(function)]
    changed = "case.write(&changed);"
    if function.returns == "void":
        return [call, changed]
    return [call, 'case.put("[");', _write_answer(function), 'case.put(",");', changed, 'case.put("]");']


def _design_steps(signature: Signature, code: str) -> list[str]:
    steps = [
        "let names: Vec<String> = case.read();",
        "case.pass(); case.pass();",
        _call(signature.function, f"crate::{signature.function.name}::new"),
        'let mut object = answer; case.put("[null");',
        "for name in &names[1..] {",
        'case.pass(); case.pass(); case.put(",");',
        "match name.as_str() {",
    ]
    for method in signature.methods:
        call = _call(method, f"object.{_defined_name(method.name, code)}")
        steps += [f'"{method.name}" => {{', call, _write_answer(method), "}"]
    return [*steps, "_ => unreachable!(),", "}", "}", 'case.put("]");']
