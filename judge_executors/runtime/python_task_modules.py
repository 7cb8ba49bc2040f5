"""A task's test files, loaded from memory, and rewritten to prove that each test ran to its end."""

import ast
import builtins
import functools
import inspect
import sys
from collections import Counter
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from python_task_values import Expected, Operand, plain  # type: ignore[import-not-found]

FOLDER = "/tests"  # only a name: there is no such folder


def _call(helper: str, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(_helper(helper), list(arguments), []), arguments[0])


def _helper(name: str) -> ast.expr:
    return ast.Name(f"@{name}", ast.Load())  # no test can have a name like this


def _last_name(node: ast.expr) -> str:
    return getattr(node, "attr", "") or getattr(node, "id", "")


class _Rewriter(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if not any(isinstance(each, ast.Is | ast.IsNot) for each in node.ops):
            node.left, *node.comparators = (_call("operand", each) for each in (node.left, *node.comparators))
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if _last_name(node.func) != "approx":
            return node
        node.args[:1] = [_call("plain", each) for each in node.args[:1]]
        return _call("expected", node)

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        is_any = _last_name(node) == "ANY" and isinstance(node.ctx, ast.Load)
        return _call("expected", node) if is_any else node

    visit_Attribute = visit_Name

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        self.generic_visit(node)
        return [ast.copy_location(ast.Expr(ast.Call(_helper("forget"), [], [])), node), node]

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.stmt:
        self.generic_visit(node)
        if node.name.startswith("test"):
            node.decorator_list.append(ast.copy_location(_helper("counted"), node))
        return node

    visit_AsyncFunctionDef = visit_FunctionDef


class TestModules:
    """Also an import hook, so that tests can import the helper modules beside them."""

    def __init__(self, sources: dict[str, str], import_module: Callable[..., Any] | None) -> None:
        self._sources = sources
        self._started: Counter[str] = Counter()
        self._ended: Counter[str] = Counter()
        helpers = {"operand": Operand, "expected": Expected, "plain": plain}
        helpers |= {"counted": self._counted, "forget": Operand.latest.clear}
        # A copy, made before the code under test can replace `len` or `sorted`.
        self._builtins = vars(builtins) | {f"@{name}": helper for name, helper in helpers.items()}
        if import_module:
            self._builtins["__import__"] = import_module

    def load(self, file_name: str) -> ModuleType:
        name = file_name.removesuffix(".py")
        sys.modules[name] = ModuleType(name)  # `dataclasses` wants one, but this leads nobody to the tests
        module = ModuleType(name)
        self.exec_module(module)
        return module

    def has_run_to_its_end(self, test_id: str) -> bool:
        """Whether the test was entered since the last question, and each time returned."""
        started, ended = self._started.pop(test_id, 0), self._ended.pop(test_id, 0)
        return started == ended > 0

    def source_line(self, path: str, number: int) -> str:
        return "".join(self._sources[path.removeprefix(f"{FOLDER}/")].split("\n")[number - 1 : number])

    def find_spec(self, name: str, *where: Any) -> ModuleSpec | None:
        loader: Any = self
        is_test = name.startswith("test_") or name.endswith("_test")
        return ModuleSpec(name, loader) if f"{name}.py" in self._sources and not is_test else None

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own will do."""

    def exec_module(self, module: ModuleType) -> None:
        name = f"{module.__name__}.py"
        tree = ast.fix_missing_locations(_Rewriter().visit(ast.parse(self._sources[name])))
        vars(module).update(__builtins__=self._builtins, __file__=f"{FOLDER}/{name}")
        exec(compile(tree, f"{FOLDER}/{name}", "exec"), vars(module))

    def _counted(self, test: Callable[..., Any]) -> Callable[..., Any]:
        test_id = f"{test.__module__}.py::{test.__qualname__.replace('.', '::')}"
        if inspect.isgeneratorfunction(test):  # a fixture with a test's name, or a test that never runs
            return test

        def counted(*arguments: Any, **fixtures: Any) -> Any:
            self._started[test_id] += 1
            result = test(*arguments, **fixtures)
            self._ended[test_id] += 1
            return result

        async def counted_async(*arguments: Any, **fixtures: Any) -> Any:
            self._started[test_id] += 1
            result = await test(*arguments, **fixtures)
            self._ended[test_id] += 1
            return result

        return functools.wraps(test)(counted_async if inspect.iscoroutinefunction(test) else counted)
