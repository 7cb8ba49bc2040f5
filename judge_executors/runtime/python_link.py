"""Calls between a script problem's tests and its solution, which run in separate sandboxes.

Plain values are copied. Any other object stays where it is, and the other side gets a `Remote`.
"""

import builtins
import json
import operator
import os
from collections.abc import Callable
from typing import Any

from python_copies import Copier  # type: ignore[import-not-found]
from python_loader import FILE_NAME  # type: ignore[import-not-found]
from python_places import places_of  # type: ignore[import-not-found]

READ_BYTES = 1 << 16
ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)

# None of these is given a value to compare with: an object could then agree with whatever is expected.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "call": lambda target, arguments, keywords: target(*arguments, **dict(keywords)),
    "getattr": getattr,
    "setattr": setattr,
    "getitem": operator.getitem,
    "setitem": operator.setitem,
    "instancecheck": lambda kind, value: isinstance(value, kind),
    **{function.__name__: function for function in (bool, iter, len, next, repr, str)},
}
PLAIN_TYPES = (bool, bytes, complex, dict, float, frozenset, int, list, set, str, tuple)
SHARED_TYPES: dict[str, Any] = {
    name: kind
    for name, kind in vars(builtins).items()
    if isinstance(kind, type) and (kind in PLAIN_TYPES or issubclass(kind, Exception))
}


def _forwarded(operation: str) -> Callable[..., Any]:
    return lambda remote, *arguments: remote._link.ask(operation, remote, *arguments)


class Remote:
    """An object of the other side. It equals only itself, and has no order or arithmetic."""

    _link: "Link"
    _handle: int

    def __init__(self, link: "Link", handle: int) -> None:
        vars(self).update(_link=link, _handle=handle)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._link.ask("call", self, arguments, tuple(keywords.items()))

    def __repr__(self) -> str:
        return self._link.ask("repr", self) if self._link.is_asking else "<an object of the solution>"

    __getattr__, __setattr__ = _forwarded("getattr"), _forwarded("setattr")
    __getitem__, __setitem__ = _forwarded("getitem"), _forwarded("setitem")
    __iter__, __next__, __len__ = _forwarded("iter"), _forwarded("next"), _forwarded("len")
    __bool__, __str__ = _forwarded("bool"), _forwarded("str")
    __instancecheck__ = _forwarded("instancecheck")


class Link:
    """One end of the connection. Each message is a line of JSON."""

    def __init__(self, descriptor: int, operations: dict[str, Callable[..., Any]]) -> None:
        self._descriptor = descriptor
        self._operations = operations
        self._ours: dict[int, Any] = {}
        self._handles: dict[int, int] = {}  # of our objects, by their id
        self._theirs: dict[int, Any] = {}
        self.last_error: Exception | None = None  # that the other side raised
        self.last_call: tuple[Any, ...] = ()  # the function, its arguments and keywords, and what it returned
        self.last_places = ""  # of that error, in the solution
        self.is_asking = True  # else a `Remote` is shown without a word to the other side

    def ask(self, operation: str, *arguments: Any) -> Any:
        copier = Copier(self._refer, self._resolve)
        self._send(operation, copier.write(arguments))
        kind, content = self.serve()
        try:
            outcome = copier.read(content)[0]
            if kind == "return":
                if operation == "call":
                    self.last_call = (*arguments, outcome)
                return outcome
            error, self.last_places = _error(*outcome[:2]), str.__str__(outcome[2])
        except Exception:
            os._exit(1)  # a forged reply must not become an exception that a test could expect
        if isinstance(error, StopIteration) and operation != "next":
            error = RuntimeError("StopIteration")  # or it would end `all(map(candidate, cases))` as a pass
        self.last_error = error
        raise error

    def serve(self) -> tuple[str, Any]:
        """Answers requests until a reply comes."""
        while True:
            kind, content = self._receive()
            if kind in ("return", "raise"):
                return kind, content
            copier = Copier(self._refer, self._resolve)
            arguments = copier.read(content)
            given = tuple(copier.containers)
            try:
                kind, outcome = "return", self._operations[kind](*arguments)
            except MemoryError:
                raise
            except Exception as error:
                kind, outcome = "raise", (type(error), error.args, places_of(error, FILE_NAME))
            self._send(kind, copier.write((outcome, given)))

    def _send(self, kind: str, content: Any) -> None:
        unsent = memoryview(ENCODER.encode([kind, content]).encode(errors="surrogatepass") + b"\n")
        try:
            while unsent:
                unsent = unsent[os.write(self._descriptor, unsent) :]
        except OSError:
            os._exit(0)

    def _receive(self) -> tuple[str, Any]:
        try:
            # The sides take turns, so a line's end is also the end of what there is to read.
            pieces = [os.read(self._descriptor, READ_BYTES)]
            while pieces[-1] and not pieces[-1].endswith(b"\n"):
                pieces.append(os.read(self._descriptor, READ_BYTES))
            kind, content = json.loads(b"".join(pieces).decode(errors="surrogatepass"))
        except Exception:
            os._exit(0)  # the other side has ended. No `except` of a test may go on from here
        return kind, content

    def _refer(self, value: Any) -> list[Any]:
        if type(value) is Remote:
            return ["yours", value._handle]
        if any(value is kind for kind in SHARED_TYPES.values()):
            return ["type", value.__name__]
        handle = self._handles.setdefault(id(value), len(self._handles))
        self._ours[handle] = value
        if isinstance(value, type) and issubclass(value, Exception):
            base = next(base for base in value.__mro__ if SHARED_TYPES.get(base.__name__) is base)
            return ["error", handle, value.__name__, base.__name__]
        return ["mine", handle]

    def _resolve(self, tag: str, key: Any, name: str = "", base: str = "") -> Any:
        if tag == "yours":
            return self._ours[key]
        if tag == "type":
            return SHARED_TYPES[key]
        if key not in self._theirs:
            is_error = tag == "error" and issubclass(SHARED_TYPES[base], Exception)
            self._theirs[key] = type(name, (SHARED_TYPES[base],), {}) if is_error else Remote(self, key)
        return self._theirs[key]


def _error(kind: Any, arguments: tuple[Any, ...]) -> Exception:
    if not issubclass(kind, Exception):
        raise TypeError("not an exception")
    return kind(*arguments)
