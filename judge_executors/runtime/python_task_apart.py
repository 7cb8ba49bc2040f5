"""The side of a task's link that runs the tests. No code of the submission runs here."""

import _thread
import builtins
import functools
import logging
import os
import sys
import traceback
from _queue import SimpleQueue
from collections.abc import Callable
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import pytest
import testkit  # type: ignore[import-not-found]
from python_task_link import MAIN_THREAD, RECURSION_LIMIT, Link, Message  # type: ignore[import-not-found]
from python_task_modules import FOLDER  # type: ignore[import-not-found]
from python_task_remotes import Remote  # type: ignore[import-not-found]

# Tests get the code's copies of these, so that one scheduler, clock and event loop serves both sides.
CODES_MODULES = ("_thread", "asyncio", "concurrent", "queue", "threading", "time")
OPEN_NAMES = ("__doc__", "__module__", "__name__", "__qualname__", "__str__")
CLOSED_PREFIXES = ("_", "ag_", "cr_", "gi_")


def _is_open(target: Any, name: str) -> bool:
    """Whether the code may use that attribute of an object that a test gave it."""
    if name in OPEN_NAMES:
        return True
    if type(target) is testkit.VirtualClock:
        return name in ("now", "sleep")
    is_closed = type(target) in (testkit.Scripted, testkit.Faulty) or isinstance(target, AttributeError)
    return not (is_closed or name.startswith(CLOSED_PREFIXES))


def _is_failed_check(error: BaseException) -> bool:
    """An assert or a `pytest.raises` of the tests, and not an error that they feed to the code."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    is_assert = (
        type(error) is AssertionError and frames[-1:] and frames[-1].f_code.co_filename.startswith(FOLDER)
    )
    return bool(is_assert) or isinstance(error, pytest.fail.Exception)


class TestsLink(Link):
    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor, first_number=0)
        self.failed_checks: list[BaseException] = []  # that went through the code, which could swallow them
        self.places: dict[int, list[str]] = {}  # in the code, by the id of an error that it raised
        self._inboxes: dict[int, Any] = {MAIN_THREAD: SimpleQueue()}  # by the code's thread
        self._running = MAIN_THREAD
        self._codes_modules = set(CODES_MODULES)
        sys.setrecursionlimit(RECURSION_LIMIT)
        vars(testkit).update(
            together=self._together,
            interleaved=functools.partial(self._decorated, "interleaved"),
            virtual_time=functools.partial(self._decorated, "virtual_time"),
        )

    def import_module(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        """The tests' `__import__`. What is neither theirs nor a library is the submission's."""
        package = name.partition(".")[0]
        is_here = package not in self._codes_modules and (
            level or package in sys.modules or find_spec(package)
        )
        if is_here:
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = self.ask("import", name, tuple(fromlist or ()))
        if package not in self._codes_modules:
            self._codes_modules.add(package)
            sys.modules[package] = self.ask("import", package, ())  # where `mock.patch` looks for it
        return module

    def ask(self, operation: str, *arguments: Any) -> Any:
        try:
            return super().ask(operation, *arguments)
        except StopIteration:
            if operation == "method" and arguments[1] in ("__next__", "send", "throw"):
                raise
            raise RuntimeError("StopIteration") from None  # or it would end `all(map(f, cases))` as a pass

    def may_lend(self, value: Any) -> bool:
        return not isinstance(value, ModuleType)

    def may_combine_with(self, operand: Any) -> bool:
        return isinstance(operand, Remote) and super().may_combine_with(operand)

    def _perform(self, operation: str, arguments: tuple[Any, ...]) -> Any:
        target = arguments[0]
        if not self._shared.is_ours(target):
            raise AttributeError("the tests did not give that object to the code")
        if "attr" in operation and not (type(arguments[1]) is str and _is_open(target, arguments[1])):
            raise AttributeError(f"{type(target).__name__!r} object has no attribute {arguments[1]!r}")
        return super()._perform(operation, arguments)

    def _exchange(self, kind: str, content: Any) -> Message:
        handed = content[2] if kind == "method" and content[1] in ("__exit__", "__aexit__") else [content]
        self.failed_checks += [
            each for each in handed if isinstance(each, BaseException) and _is_failed_check(each)
        ]
        own = self._running
        self._send(own, kind, content)
        self._running, message, notes = self._receive()
        self._translating(lambda: self._take_notes(message, *notes))
        if self._running == own:
            return message
        if self._running in self._inboxes:
            self._inboxes[self._running].put(message)
        else:
            self._inboxes[self._running] = SimpleQueue()
            self._translating(lambda: _thread.start_new_thread(self._serve_thread, (message,)))
        return self._inboxes[own].get()

    def _serve_thread(self, first: Message) -> None:
        try:
            self.serve(first)
        finally:
            os._exit(1)  # it was sent a reply to no request, and no thread is left to read on

    def _take_notes(self, message: Message, said: list[tuple[str, int, str]], places: list[str]) -> None:
        for where, level, text in said:
            if level:
                logging.getLogger(where).log(level, "%s", text)
            else:
                (sys.stderr if where == "stderr" else sys.stdout).write(text)
        if places:
            self.places[id(message[1])] = list(map(str, places))

    def _decorated(self, operation: str, test: Callable[..., Any]) -> Callable[..., None]:
        @functools.wraps(test)
        def run(*arguments: Any, **fixtures: Any) -> None:
            self.ask(operation, lambda: test(*arguments, **fixtures))

        return run

    def _together(self, *functions: Callable[[], Any]) -> list[Any]:
        """The code's side runs the threads, but has no say in what they are said to have returned."""
        results: list[list[Any]] = [[] for _ in functions]

        def noting(at: int) -> Callable[[], None]:
            return lambda: results[at].append(functions[at]())

        self.ask("together", *map(noting, range(len(functions))))
        if any(len(each) != 1 for each in results):
            pytest.fail("a thread did not run to its end")
        return [each[0] for each in results]
