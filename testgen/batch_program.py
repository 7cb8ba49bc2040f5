"""Runs inside the sandbox: many Python programs on many inputs, in one launch.

A program's work is counted in steps, which are calls and turns of loops. Unlike a time limit, a step
limit gives the same result on every machine, and ends an endless loop within a millisecond.
"""

import ast
import builtins
import contextlib
import io
import itertools
import json
import operator
import signal
import sys
from typing import Any

import python_driver  # type: ignore[import-not-found]
from python_values import answer_to_json, arguments_from_json, typed_answer_to_json  # type: ignore[import-not-found]

MAX_LOAD_STEPS = 5_000_000
CHEAP_LOAD_STEPS = 1000  # a module that takes more is loaded once, as the driver does
BACKSTOP_SECONDS = 0.5  # for work inside built-in functions, which takes no steps
OVER_BUDGET = -1


class Overtime(BaseException):
    pass


class Counting(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            node.body.insert(0, ast.Expr(_step(), lineno=1, col_offset=0))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _step())
        return node


def _step() -> ast.Call:
    return ast.Call(ast.Name("__step__", ast.Load(), lineno=1, col_offset=0), [], [], lineno=1, col_offset=0)


class Runner:
    def __init__(self, task: dict[str, Any], source: str) -> None:
        self.signature = task["signature"]
        self.to_json = typed_answer_to_json if task.get("keeps_types") else answer_to_json
        module = ast.parse(source)
        Counting().visit(module)
        self.code = compile(module, "solution.py", "exec")
        self.supplied = {"ListNode": python_driver.ListNode, "TreeNode": python_driver.TreeNode}
        for statement in task["imports"].splitlines():
            with contextlib.suppress(ImportError):  # a name that only the arena's newer Python has
                exec(statement, self.supplied)
        self.kept: dict[str, Any] | None = None
        self.is_overtime = False
        signal.signal(signal.SIGPROF, self._interrupt)

    def run(self, given: str, max_steps: int) -> tuple[int, str | None]:
        """The steps taken or OVER_BUDGET, and the output, which is None after an error."""
        steps = itertools.repeat(True, max_steps + 1)
        try:
            try:
                signal.setitimer(signal.ITIMER_PROF, BACKSTOP_SECONDS, BACKSTOP_SECONDS)
                output = (self._call if self.signature else self._run_main)(given, steps.__next__)
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        except Overtime:
            return OVER_BUDGET, None
        except (Exception, SystemExit):
            output = None
        left = operator.length_hint(steps)
        return (max_steps + 1 - left, output) if left else (OVER_BUDGET, None)

    def _interrupt(self, *_: object) -> None:
        self.is_overtime = True
        raise Overtime

    def _call(self, given: str, step: Any) -> str:
        names = self.kept or self._load()
        names["__step__"] = step
        call = python_driver.call_methods if self.signature["methods"] else python_driver.call_function
        answer = call(names, self.signature, arguments_from_json(given))
        if self.signature["answer_parameter"] is not None and self.signature["function"]["returns"] != "void":
            count, items = answer
            answer = items[:count] if 0 <= count <= len(items) else None
        return str(self.to_json(answer))

    def _load(self) -> dict[str, Any]:
        steps = itertools.repeat(True, MAX_LOAD_STEPS)
        names = {**self.supplied, "__name__": "solution", "__step__": steps.__next__}
        exec(self.code, names)
        if MAX_LOAD_STEPS - operator.length_hint(steps) > CHEAP_LOAD_STEPS:
            self.kept = names
        return names

    def _run_main(self, given: str, step: Any) -> str:
        printed = io.BytesIO()
        real = sys.stdin, sys.stdout
        sys.stdin = io.TextIOWrapper(io.BytesIO(given.removesuffix("\n").encode() + b"\n"), "utf-8")
        sys.stdout = stdout = io.TextIOWrapper(printed, "utf-8", write_through=True)
        try:
            exec(
                self.code,
                {**self.supplied, "__name__": "__main__", "__step__": step, "open": _open, "exit": _exit},
            )
        except SystemExit as stop:
            if stop.code:
                raise
        finally:
            sys.stdin, sys.stdout = real
        stdout.flush()
        return printed.getvalue().decode(errors="replace")


def _exit(code: Any = None) -> None:
    raise SystemExit(code)  # the built-in one would close stdin


def _open(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
    if file != 0:
        return builtins.open(file, mode, *more, **options)
    return sys.stdin.buffer if "b" in mode else sys.stdin


def steps_taken(task: dict[str, Any], inputs: list[str]) -> list[int]:
    runner = Runner(task, task["source"])
    return [runner.run(given, task["max_steps"])[0] for given in inputs]


def failures(task: dict[str, Any], source: str) -> list[int]:
    """The positions of the cases that the source fails."""
    runner = Runner(task, source)
    checker: dict[str, Any] = {}
    exec(task["checker"], checker)
    failed = []
    for position, (given, expected, max_steps) in enumerate(task["cases"]):
        output = runner.run(given, max_steps)[1]
        if output is None or not any(_is_right(task, checker["check"], given, output, e) for e in expected):
            failed.append(position)
            if position < task["decisive"] or len(failed) == task["max_failures"] or runner.is_overtime:
                break
    return failed


def _is_right(task: dict[str, Any], check: Any, given: str, output: str, expected: str) -> bool:
    if output == expected:
        return True
    if not task["is_own_checker"]:
        return bool(check(output.encode(), expected.encode(), **task["options"]))
    try:
        if task["signature"]:
            return bool(check(arguments_from_json(given), json.loads(output), json.loads(expected)))
        return bool(check(given, output, expected))
    except Exception:
        return False
