"""A locked-down process can read no test and write to no cache. A helper, forked before that, does it.

Only the functions that are marked here can be called, and no sandboxed program has the helper's pipe.
"""

import multiprocessing
import os
from collections.abc import Callable
from functools import wraps
from multiprocessing.connection import Connection
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_functions: dict[str, Callable[..., Any]] = {}
_helper: Connection | None = None


def outside(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """It runs in the helper, if this process has one. Its module must be imported before that starts."""
    name = f"{function.__module__}.{function.__qualname__}"
    _functions[name] = function

    @wraps(function)
    def call(*arguments: Arguments.args, **options: Arguments.kwargs) -> Answer:
        if not _helper:
            return function(*arguments, **options)
        _helper.send((name, arguments, options))
        answer, error = _helper.recv()
        if error:
            raise error
        return answer

    return call


def start_helper(in_child: Callable[[], None]) -> None:
    """Call it before the lockdown. The helper first runs `in_child`."""
    global _helper
    _helper, requests = multiprocessing.Pipe()
    if os.fork():
        requests.close()
        return
    _helper.close()
    _helper = None  # one function may call another
    try:
        # The pool knows that a worker has died by the end of its pipes, so we must not hold them.
        os.closerange(3, requests.fileno())
        os.dup2(2, 0)
        in_child()
        while True:
            requests.send(_answer(*requests.recv()))
    finally:
        os._exit(0)


def _answer(name: str, arguments: tuple[Any, ...], options: dict[str, Any]) -> tuple[Any, Exception | None]:
    try:
        return _functions[name](*arguments, **options), None
    except Exception as error:
        return None, error
