"""The values that a task's tests and its code share, as JSON between their two sandboxes.

Plain data and exceptions are copied, and any other object gets a stand-in. A list, dict or set stays one
object on both sides, as its changes go with each message. So tests can tell a copy from the original.
"""

import datetime
import inspect
import operator
import pathlib
import sys
from collections import OrderedDict, deque
from itertools import chain, count
from types import CodeType, FrameType, TracebackType
from typing import Any

from python_copies import IMMUTABLE, MUTABLE, SCALARS  # type: ignore[import-not-found]
from python_task_remotes import (  # type: ignore[import-not-found]
    as_async_function,
    data_subclass,
    error_class,
    methods_of,
    stand_in,
)

FROZEN: dict[type, Any] = {
    **IMMUTABLE,
    **{
        kind: (lambda value: [value.isoformat()], kind.fromisoformat)
        for kind in (datetime.datetime, datetime.date, datetime.time)
    },
    datetime.timedelta: (lambda value: [value.days, value.seconds, value.microseconds], datetime.timedelta),
    pathlib.PosixPath: (lambda value: [str(value)], pathlib.PosixPath),
}
DATA = {kind.__name__: kind for kind in (*MUTABLE.values(), *FROZEN)}
CONSTANTS = (NotImplemented, Ellipsis, object, bool, *DATA.values())
CONSTANT_PLACES = {id(each): at for at, each in enumerate(CONSTANTS)}
COMMON_PACKAGES = {*sys.stdlib_module_names, "testkit"}
NEVER_LENT = (CodeType, FrameType, TracebackType)  # they lead to a test's text and variables


def _items(container: Any) -> list[Any]:
    if isinstance(container, dict):
        kind = OrderedDict if isinstance(container, OrderedDict) else dict
        return list(chain.from_iterable(list(kind.items(container))))
    return list(container)


def _fill(container: Any, items: list[Any]) -> None:
    kind: Any = next(
        kind for kind in (OrderedDict, dict, list, set, deque, bytearray) if isinstance(container, kind)
    )
    kind.clear(container)
    if issubclass(kind, dict):
        kind.update(container, zip(items[::2], items[1::2], strict=True))
    elif kind is set:
        set.update(container, items)
    else:
        kind.extend(container, items)


def _library_error(module: str, name: str) -> Any:
    """The exception of that name, if both sides have their own copy of it."""
    is_common = module.partition(".")[0] in COMMON_PACKAGES
    kind = vars(sys.modules[module]).get(name) if is_common and module in sys.modules else None
    return kind if isinstance(kind, type) and issubclass(kind, BaseException) else None


def _data_base(kind: type) -> Any:
    """The plain type as which an object is copied, unless its class changes how its items are found."""
    for base in kind.__mro__:
        if DATA.get(base.__name__) is base:
            return base
        if "__getitem__" in vars(base):
            break
    return None


class Shared:
    """One side's table. The tests number their objects evenly, and the code oddly."""

    def __init__(self, link: Any, first_number: int) -> None:
        self._link, self._parity = link, first_number
        self._new_numbers = count(first_number, 2)
        self._objects: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}  # by id
        self._known_items: dict[int, list[Any]] = {}  # of containers, as the other side has them
        self._written_errors: set[int] = set()

    def is_ours(self, value: Any) -> bool:
        """Whether this side has lent or sent it."""
        return id(value) in self._numbers and self._numbers[id(value)] % 2 == self._parity

    def write(self, value: Any) -> list[Any]:
        """With what has changed since the last message, and what this side has let go."""
        self._written_errors.clear()
        changes, released = [], []
        for number in list(self._known_items):
            items, known = _items(self._objects[number]), self._known_items[number]
            if len(items) != len(known) or not all(map(operator.is_, items, known)):
                self._known_items[number] = items
                changes.append([number, self._write_all(items)])
            del items, known
            # Only the table and the argument refer to it.
            if sys.getrefcount(self._objects[number]) == 2 and type(self._objects[number]) in CONSTANTS:
                released.append(number)
                self._release(number)
        return [changes, released, self._write(value)]

    def read(self, message: list[Any]) -> Any:
        changes, released, value = message
        for number, items in changes:
            self._take_items(number, items)
        for number in released:
            self._release(number)
        return self._read(value)

    def _release(self, number: int) -> None:
        del self._known_items[number], self._numbers[id(self._objects.pop(number))]

    def _lend(self, value: Any) -> int:
        number = self._numbers[id(value)] = next(self._new_numbers)
        self._objects[number] = value
        return number

    def _borrow(self, number: int, value: Any) -> Any:
        if number % 2 == self._parity or number in self._objects:
            raise ValueError("not a new object of the other side")
        self._objects[number] = value
        self._numbers.setdefault(id(value), number)
        return value

    def _write_all(self, values: Any) -> list[Any]:
        return [each if type(each) in SCALARS else self._write(each) for each in values]

    def _read_all(self, parts: list[Any]) -> list[Any]:
        return [each if type(each) in SCALARS else self._read(each) for each in parts]

    def _write(self, value: Any) -> Any:
        kind = type(value)
        if kind in SCALARS:
            return value
        if id(value) in CONSTANT_PLACES:
            return ["constant", CONSTANT_PLACES[id(value)]]
        if issubclass(kind, BaseException) and id(value) not in self._written_errors:
            return self._write_error(value)
        if id(value) in self._numbers:
            return ["same", self._numbers[id(value)]]
        if base := _data_base(kind):
            return self._write_data(value, base)
        if issubclass(kind, type) and issubclass(value, BaseException):
            return self._write_error_type(value)
        if kind.__module__ == "numpy" and getattr(value, "shape", None) == ():
            return self._write(value.item())
        if kind in NEVER_LENT or not self._link.may_lend(value):
            return None
        methods = methods_of(kind)
        try:
            own_hash = hash(value) if "__eq__" in methods else None
        except Exception:
            own_hash = None
        is_async = "__call__" in methods and inspect.iscoroutinefunction(value)
        return ["object", self._lend(value), kind.__name__, methods, own_hash, is_async]

    def _write_data(self, value: Any, base: type) -> list[Any]:
        subclass = "" if type(value) is base else type(value).__name__
        if base in FROZEN:
            parts = self._write_all(FROZEN[base][0](value))
            return ["frozen", self._lend(value) if subclass else None, base.__name__, subclass, parts]
        number = self._lend(value)
        items = self._known_items[number] = _items(value)
        return ["container", number, base.__name__, subclass, self._write_all(items)]

    def _write_error_type(self, kind: type) -> list[Any]:
        module = kind.__module__ if _library_error(kind.__module__, kind.__name__) is kind else ""
        if module == "builtins":
            return ["library", module, kind.__name__]
        bases = self._write_all(base for base in kind.__bases__ if issubclass(base, BaseException))
        return ["error type", self._lend(kind), module, kind.__name__, bases]

    def _write_error(self, error: BaseException) -> list[Any]:
        """Its content goes along each time that it is mentioned."""
        arguments = error.args
        if isinstance(error, OSError) and error.filename is not None and len(arguments) == 2:
            arguments = (*arguments, error.filename)
        made_of = self._write_all([type(error), arguments])
        self._written_errors.add(id(error))
        number = self._numbers[id(error)] if id(error) in self._numbers else self._lend(error)
        return ["error", number, made_of, self._write_all([error.__cause__, tuple(vars(error).items())])]

    def _read(self, data: Any) -> Any:
        match data:
            case ["same", number]:
                return self._objects[number]
            case ["constant", place]:
                return CONSTANTS[place]
            case ["frozen", number, base, subclass, parts]:
                value = FROZEN[DATA[base]][1](*self._read_all(parts))
                return self._borrow(number, self._extended(value, subclass)) if subclass else value
            case ["container", number, base, subclass, items]:
                kind = MUTABLE[base]
                self._borrow(number, (data_subclass(self._link, subclass, kind) if subclass else kind)())
                self._known_items[number] = []
                return self._take_items(number, items)
            case ["object", number, type_name, methods, own_hash, is_async]:
                remote = stand_in(self._link, type_name, tuple(methods), own_hash)
                return self._borrow(number, as_async_function(remote) if is_async else remote)
            case ["library", module, name]:
                return _library_error(module, name)
            case ["error type", number, module, name, bases]:
                bases = tuple(self._read_all(bases))
                if not all(issubclass(base, BaseException) for base in bases):
                    raise TypeError("not an exception")
                return self._borrow(
                    number, _library_error(module, name) or error_class(self._link, name, bases)
                )
            case ["error", number, made_of, content]:
                kind, arguments = self._read_all(made_of)
                return self._read_error(number, kind, arguments, content)
        if type(data) not in SCALARS:
            raise ValueError("not a value")
        return data

    def _extended(self, value: Any, subclass: str) -> Any:
        """Such as a named tuple or a member of an `IntEnum`."""
        if type(value) not in (tuple, frozenset, int, float, str, bytes):
            return value
        return data_subclass(self._link, subclass, type(value))(value)

    def _take_items(self, number: int, parts: list[Any]) -> Any:
        if number not in self._known_items:
            raise ValueError("not a container")
        container = self._objects[number]
        _fill(container, self._read_all(parts))
        self._known_items[number] = _items(container)
        return container

    def _read_error(self, number: int, kind: Any, arguments: tuple[Any, ...], content: list[Any]) -> Any:
        if number not in self._objects:
            built_in = next(
                base for base in kind.__mro__ if _library_error("builtins", base.__name__) is base
            )
            error = self._borrow(number, built_in.__new__(kind, *arguments))
            try:
                built_in.__init__(error, *arguments)
            except TypeError:  # its own class takes other arguments
                error.args = arguments
        error = self._objects[number]
        if not isinstance(error, BaseException):
            raise TypeError("not an exception")
        cause, attributes = self._read_all(content)
        if not isinstance(error, OSError):  # which has taken its own apart
            error.args = arguments
        if cause is not None:
            error.__cause__ = cause
        vars(error).update(attributes)
        return error
