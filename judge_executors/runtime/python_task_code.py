"""The side of a task's link that runs the submission, with all threads, locks and event loops."""

import _thread
import dataclasses
import io
import linecache
import logging
import os
import sys
import traceback
from collections.abc import Callable
from typing import Any

import testkit  # type: ignore[import-not-found]
from python_task_guards import Seal  # type: ignore[import-not-found]
from python_task_link import MAIN_THREAD, RECURSION_LIMIT, Link, Message  # type: ignore[import-not-found]
from python_task_values import CONVERSIONS, Fields  # type: ignore[import-not-found]
from testkit.scheduler import real_lock  # type: ignore[import-not-found]
from testkit.threads import take_control, unscheduled  # type: ignore[import-not-found]

MAX_SAID = 100_000  # characters, printed or logged between two messages
MAX_PLACES = 6


@dataclasses.dataclass
class _Said:
    """What the code prints and logs, for the tests' `capsys` and `caplog`."""

    lines: list[tuple[str, int, str]] = dataclasses.field(default_factory=list)  # where, level and text
    size: int = 0

    def add(self, where: str, level: int, text: str) -> None:
        if self.size < MAX_SAID:
            self.lines.append((where, level, text[: MAX_SAID - self.size]))
            self.size += len(text) + 1

    def take(self) -> list[tuple[str, int, str]]:
        lines, self.lines, self.size = self.lines, [], 0
        return lines


class _Stream(io.RawIOBase):
    def __init__(self, said: _Said, name: str) -> None:
        self._said, self._name = said, name

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._said.add(self._name, 0, bytes(data).decode(errors="replace"))
        return len(data)


class _Log(logging.Handler):
    def __init__(self, said: _Said) -> None:
        super().__init__()
        self._said = said

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._said.add(record.name, record.levelno, record.getMessage())
        except Exception:
            self.handleError(record)


def _content(value: Any) -> tuple[Any, Any]:
    """What a comparison goes by: plain data, or else the object's class and its fields."""
    for kinds, convert in CONVERSIONS:
        if isinstance(value, kinds):
            return None, convert(value, lambda item: item)
    return type(value), Fields(value).content()


class CodeLink(Link):
    def __init__(self, descriptor: int, code_folder: str) -> None:
        super().__init__(descriptor, first_number=1)
        self._code_folder = code_folder
        self._turn, self._main_thread, self._said = real_lock(), _thread.get_ident(), _Said()
        for name in ("stdout", "stderr"):
            stream: Any = _Stream(self._said, name)
            setattr(sys, name, io.TextIOWrapper(stream, "utf-8", "replace", write_through=True))
        logging.basicConfig(level=logging.DEBUG, handlers=[_Log(self._said)])
        take_control()
        self.operations: dict[str, Callable[..., Any]] = {
            **self.operations,
            "import": lambda name, names: __import__(name, fromlist=names),
            "content": _content,
            "is_seal_broken": Seal().is_broken,
            "together": testkit.together,
            "interleaved": lambda test: testkit.interleaved(lambda: test())(),
            "virtual_time": lambda test: testkit.virtual_time(lambda: test())(),
        }

    def serve_tests(self) -> None:
        self.serve(self._receive()[1])

    def _exchange(self, kind: str, content: Any) -> Message:
        thread = MAIN_THREAD if _thread.get_ident() == self._main_thread else _thread.get_ident()
        with unscheduled(), self._turn:
            limit = sys.getrecursionlimit()
            sys.setrecursionlimit(limit + RECURSION_LIMIT)
            places = self._places(content) if kind == "raise" else []
            self._send(thread, kind, content, [self._said.take(), places])
            message: Message = self._receive()[1]
            sys.setrecursionlimit(limit)
        return message

    def _places(self, error: BaseException) -> list[str]:
        lines = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        folder = self._code_folder
        own = [(path, line) for path, line in lines if path.startswith(folder)]
        return [
            f"{os.path.relpath(path, folder)}:{line}: {linecache.getline(path, line).strip()[:200]}"
            for path, line in own[-MAX_PLACES:]
        ]
