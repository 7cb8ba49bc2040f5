"""Runs the tests of a script problem, and reports on stdout, which the solution cannot reach.

The report's first line is `ready`. Each case then has a line: empty for a pass, and else a `Failure` as JSON.
"""

import builtins
import json
import marshal
import os
import sys
from importlib import import_module
from types import CodeType
from typing import Any

from python_link import OPERATIONS, Link  # type: ignore[import-not-found]
from python_loader import Program  # type: ignore[import-not-found]

MODULE_NAME = "tests"
MAX_TEXT = 2000

# The verdict, the error, and of a wrong answer: the test's line, the last call's arguments, and its value.
Failure = tuple[str, str, int, str, str]


class OuterNames(dict[str, Any]):
    """The solution supplies only names that mean nothing else, so it cannot replace `abs` or `math`."""

    def __init__(self, link: Link) -> None:
        super().__init__(__import__=__import__, __build_class__=builtins.__build_class__)  # not looked for
        self._link = link

    def __missing__(self, name: str) -> Any:
        if name in vars(builtins):  # copying them all would copy 70 pages of the parent
            return self.setdefault(name, vars(builtins)[name])
        return import_module(name) if name in sys.stdlib_module_names else self._link.ask("look_up", name)


def _if_public(operation: Any) -> Any:
    # Other attributes, such as a function's `__globals__`, lead to the expected answers.
    def guarded(target: Any, name: str, *value: Any) -> Any:
        if type(target).__module__ != MODULE_NAME or type(name) is not str or name.startswith("_"):
            raise AttributeError("the tests do not share this attribute")
        return operation(target, name, *value)

    return guarded


TESTS_OPERATIONS = {**OPERATIONS, "getattr": _if_public(getattr), "setattr": _if_public(setattr)}


class Tests:
    def __init__(self, link: Link, entry_point: str) -> None:
        self._link, self._entry_point = link, entry_point
        self._names: dict[str, Any] = {"__name__": MODULE_NAME, "__builtins__": OuterNames(link)}

    def set_up(self, setup: CodeType) -> None:
        solution = dict.fromkeys(
            ("candidate", self._entry_point), self._link.ask("look_up", self._entry_point)
        )
        self._names.update(solution)
        exec(setup, self._names)
        self._names.update(solution)  # the setup may hold the problem's own stub

    def run(self, case: CodeType) -> None:
        exec(case, self._names)

    def failure(self, step: Any, code: CodeType) -> Failure | None:
        self._link.last_call = ()
        try:
            step(code)
        except Exception as error:
            if error is self._link.last_error:
                message = " ".join(str(error)[:500].split())
                return "IR", f"{type(error).__name__}: {message}{self._link.last_places[:500]}", 0, "", ""
            trace = error.__traceback__
            while trace and trace.tb_frame.f_code is not code:
                trace = trace.tb_next
            # The text of a failed assert may give the expected answer away.
            return "WA", type(error).__name__, trace.tb_lineno if trace else 0, *self._last_call()
        return None

    def _last_call(self) -> tuple[str, str]:
        if not self._link.last_call:
            return "", ""
        _, arguments, keywords, returned = self._link.last_call
        self._link.is_asking = False  # more of the solution's code could change its verdict
        try:
            given = [*map(repr, arguments), *(f"{name}={value!r}" for name, value in keywords)]
            return ", ".join(given)[:MAX_TEXT], repr(returned)[:MAX_TEXT]
        except Exception:  # as from an object of the tests' own
            return "", ""
        finally:
            self._link.is_asking = True


def main(program: Program) -> None:
    program.start_clock()
    entry_point, texts, stops_at_failure = marshal.loads(program.input())
    setup, *cases = (compile(text, "tests.py", "exec") for text in texts)
    link = Link(program.link, TESTS_OPERATIONS)
    sys.modules[MODULE_NAME] = type(sys)(MODULE_NAME)
    tests = Tests(link, entry_point)
    if any("random" in text for text in texts):  # drawn inputs must give the same verdict each time
        import_module("random").seed(0)

    sys.stdout = sys.stderr
    os.write(1, b"ready\n")
    in_setup = tests.failure(tests.set_up, setup)
    for case in cases:
        failure = in_setup or tests.failure(tests.run, case)
        os.write(1, json.dumps(failure).encode() + b"\n" if failure else b"\n")
        if failure and stops_at_failure:
            break
    os.close(program.link)  # which ends the solution
