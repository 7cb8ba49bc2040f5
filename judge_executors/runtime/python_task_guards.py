"""Stops the usual ways of meddling with tests from inside their process.

It is no wall: see docs/explanation/sandbox.md.
"""

import operator
import sys
import threading
from collections.abc import Mapping
from types import ModuleType
from typing import Any

WATCHED_PACKAGES = ("builtins", "pytest", "_pytest", "pluggy", "testkit")
PRYING_EVENTS = {
    *("sys._getframe", "sys._current_frames", "sys.settrace", "sys.setprofile", "sys.addaudithook"),
    *("gc.get_objects", "gc.get_referrers", "gc.get_referents"),
}
PRYING_ATTRIBUTES = {("object.__getattr__", "tb_frame"), ("object.__setattr__", "__code__")}


def _code_in(namespace: Mapping[str, Any]) -> dict[str, int]:
    return {
        name: id(value)
        for name, value in namespace.items()
        if callable(value) or isinstance(value, ModuleType) or hasattr(type(value), "__get__")
    }


class Seal:
    """Notices when a function or class of pytest, the test kit or the built-ins is replaced."""

    def __init__(self) -> None:
        modules = [each for name, each in sys.modules.items() if name.partition(".")[0] in WATCHED_PACKAGES]
        classes = [
            value
            for module in modules
            for value in vars(module).values()
            if isinstance(value, type) and value.__module__ == module.__name__ != "builtins"
        ]
        self._spaces = [(vars(each), dict(vars(each))) for each in (*modules, *classes)]
        self._modules = {module.__name__: module for module in modules}

    def is_broken(self) -> bool:
        for now, before in self._spaces:
            is_same = len(now) == len(before) and all(map(operator.is_, now.values(), before.values()))
            if not is_same and _code_in(now) != _code_in(before):
                return True
        return any(sys.modules.get(name) is not module for name, module in self._modules.items())


def refuse_prying(trusted_folders: tuple[str, ...]) -> None:
    """From now on, code from elsewhere gets an error when it asks for frames, the heap or a tracer."""
    state, get_frame = threading.local(), sys._getframe
    inspect_file = sys.modules["inspect"].__file__

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        is_prying = event in PRYING_EVENTS or (
            event.startswith("object.") and (event, arguments[1]) in PRYING_ATTRIBUTES
        )
        if not is_prying or vars(state).get("is_looking"):
            return
        state.is_looking = True
        try:
            caller = get_frame(1)
            while caller.f_back and caller.f_code.co_filename == inspect_file:
                caller = caller.f_back
            if not caller.f_code.co_filename.startswith(trusted_folders):
                raise RuntimeError(f"{event} is not allowed in a task")
        finally:
            state.is_looking = False

    sys.addaudithook(hook)
