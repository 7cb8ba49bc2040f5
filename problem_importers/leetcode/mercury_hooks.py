"""What a Mercury record's two hooks say about its tests. They are parsed here, and never run."""

import ast
import inspect
import re
from dataclasses import replace

from judge_executors.drivers.python import implied_imports
from judge_executors.problem import Checker
from judge_executors.signature import Signature, answer_type
from problem_importers import python_code
from problem_importers.leetcode import mercury_checker

# Code made of these alone only moves values about.
PLUMBING = (
    *(ast.FunctionDef, ast.arguments, ast.arg, ast.Import, ast.ImportFrom, ast.alias, ast.Return, ast.Assign),
    *(ast.Name, ast.Attribute, ast.Constant, ast.Tuple, ast.List, ast.Subscript, ast.expr_context, ast.Call),
)
UNKNOWN_CONVERSION = "its hook convert_offline may change the arguments, which are passed as stored"
CHECK = """
def check(input, output, expected):
    return output == expected or hooks_accept(
        convert_offline, evaluate_offline, (input, expected), as_returned(output, {!r}), {!r}, {!r}
    )
"""


class Hooks:
    def __init__(self, convert: str, evaluate: str) -> None:
        self.convert = _hook(convert or "def convert_offline(case): return case", "convert_offline")
        self.evaluate = _hook(evaluate, "evaluate_offline") if evaluate else None

    def with_answer_located(self, signature: Signature) -> Signature:
        """A stub does not tell that the answer is a counted part of an argument, as the hook does."""
        source = ast.unparse(self.evaluate) if self.evaluate else ""
        counted = re.search(r"\binputs\[(\d)\]\[0?:outputs\]", source)
        if counted and int(counted[1]) < len(signature.function.parameters):
            return Signature(replace(signature.function, returns="int"), answer_parameter=int(counted[1]))
        return signature

    @property
    def only_builds_nodes(self) -> bool:
        """Which is all that a driver does with a stored case."""
        loops = (ast.ListComp, ast.GeneratorExp, ast.comprehension, ast.For)
        return _is_made_of(self.convert, loops, {"tuple", "list", "append", "linkedList", "binaryTree"})

    def checks_against_arguments(self, signature: Signature) -> bool:
        """If not, the hook only reshapes the answer, and still accepts just the stored one."""
        names = python_code.names_in(self.evaluate) if self.evaluate else set()
        return "inputs" in names and signature.answer_parameter is None

    def own_checker(self, signature: Signature) -> Checker | None:
        """None if the hooks only ask for equal values, which needs no second sandbox."""
        if not self.evaluate or (self.only_builds_nodes and _is_equality(self.evaluate)):
            return None
        hooks = "\n\n".join(map(ast.unparse, (self.convert, self.evaluate)))
        is_counted = signature.answer_parameter is not None and signature.function.returns == "int"
        parts = [
            inspect.getsource(mercury_checker),
            "import sys\nlctk = sys.modules['lctk'] = LCTK",
            implied_imports(hooks),
            hooks,
            CHECK.format(answer_type(signature), signature.answer_parameter, is_counted),
        ]
        return Checker("own", source="\n\n".join(parts))


def _hook(source: str, name: str) -> ast.Module:
    module = python_code.parse(source, f"its hook {name}")
    python_code.definition(module, name)
    return module


def _is_equality(evaluate: ast.Module) -> bool:
    nodes = list(ast.walk(evaluate))
    return (
        _is_made_of(evaluate, (ast.If, ast.Compare, ast.Eq), {"linkedList2Arr"})
        and sum(isinstance(node, ast.Eq) for node in nodes) == 1
        and all(ast.unparse(node.value) == "inputs" for node in nodes if isinstance(node, ast.Subscript))
        and all(node.attr == "linkedList2Arr" for node in nodes if isinstance(node, ast.Attribute))
    )


def _is_made_of(module: ast.Module, kinds: tuple[type, ...], functions: set[str]) -> bool:
    return all(
        isinstance(node, (ast.Module, *PLUMBING, *kinds))
        and (not isinstance(node, ast.Call) or ast.unparse(node.func).rpartition(".")[2] in functions)
        for node in ast.walk(module)
    )
