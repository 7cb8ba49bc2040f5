"""Stand-ins for the objects that stay on the other side of a task's link."""

import copy
import inspect
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

# These are given a second value. A test passes one on only if it is the code's own: see `Remote`.
COMPARISONS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")
ARITHMETIC = tuple(
    f"__{side}{name}__" for name in ("add", "sub", "mul", "truediv", "and", "or") for side in ("", "r")
)
RESUMING = ("send", "throw", "close")  # of a generator or a coroutine
# What a stand-in can do, if its object can. So `callable` and the abstract base classes give the truth.
METHODS = (
    *("__call__", "__repr__", "__str__", "__format__", "__bool__", "__len__", "__instancecheck__"),
    *("__getitem__", "__setitem__", "__delitem__", "__contains__", "__iter__", "__next__", "__reversed__"),
    *("__enter__", "__exit__", "__await__", "__aiter__", "__anext__", "__aenter__", "__aexit__"),
    *("__int__", "__float__", "__index__", "__neg__", "__abs__", "__fspath__"),
    *RESUMING,
    *COMPARISONS,
    *ARITHMETIC,
)


def _method(target: Any, name: str, arguments: tuple[Any, ...], keywords: tuple[Any, ...]) -> Any:
    if name not in METHODS:
        raise AttributeError(name)
    return getattr(type(target), name)(target, *arguments, **dict(keywords))


def _initialise(kind: type, error: Any, arguments: tuple[Any, ...], keywords: tuple[Any, ...]) -> Any:
    if not (issubclass(kind, BaseException) and isinstance(error, kind)):
        raise TypeError("not an exception")
    kind.__init__(error, *arguments, **dict(keywords))
    return error


def _class_attribute(kind: type, name: str, error: Any) -> Any:
    """Unlike `getattr`, it cannot come back to the side that asked, where the two sides' classes mix."""
    if not (issubclass(kind, BaseException) and isinstance(error, kind)):
        raise TypeError("not an exception")
    found = inspect.getattr_static(kind, name)
    return found.__get__(error, type(error)) if hasattr(type(found), "__get__") else found


# What each side does for the other. The first argument is an object of its own.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "method": _method,
    "initialise": _initialise,
    "class_attribute": _class_attribute,
    **{each.__name__: each for each in (getattr, setattr, delattr, copy.copy, copy.deepcopy)},
}


class Remote:
    """In a test, it is never told what it is compared with, so it cannot agree with whatever is expected."""

    _link: Any
    _hash: int | None

    def __getattr__(self, name: str) -> Any:
        return self._link.ask("getattr", self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._link.ask("setattr", self, name, value)

    def __delattr__(self, name: str) -> None:
        self._link.ask("delattr", self, name)

    def __copy__(self) -> Any:
        return self._link.ask("copy", self)

    def __deepcopy__(self, memo: object) -> Any:
        return self._link.ask("deepcopy", self)

    def __hash__(self) -> int:
        return id(self) if self._hash is None else self._hash


def _forwarded(name: str) -> Callable[..., Any]:
    def method(self: Remote, /, *arguments: Any, **keywords: Any) -> Any:
        if name in COMPARISONS + ARITHMETIC and not self._link.may_combine_with(arguments[0]):
            return NotImplemented
        return self._link.ask("method", self, name, arguments, tuple(keywords.items()))

    return method


@cache
def methods_of(kind: type) -> tuple[str, ...]:
    """Those that Python's `object` has are left out, apart from the ones that give text."""
    own = {name for base in kind.__mro__[:-1] for name, each in vars(base).items() if each is not None}
    if not own.issuperset(RESUMING):
        own -= set(RESUMING)
    return tuple(name for name in METHODS if name in own or name in ("__repr__", "__str__"))


@cache
def _stand_in_type(name: str, methods: tuple[str, ...]) -> type:
    forwarded = {each: _forwarded(each) for each in methods if each in METHODS}
    return type(name, (Remote,), {**forwarded, "__hash__": Remote.__hash__})


def stand_in(link: Any, type_name: str, methods: tuple[str, ...], own_hash: int | None) -> Remote:
    remote: Remote = object.__new__(_stand_in_type(type_name, methods))
    vars(remote).update(_link=link, _hash=None if own_hash is None else operator.index(own_hash))
    return remote


def as_async_function(remote: Remote) -> Callable[..., Any]:
    """A real one, as `inspect.iscoroutinefunction` wants."""

    async def function(*arguments: Any, **keywords: Any) -> Any:
        return await remote._link.ask("method", function, "__call__", arguments, tuple(keywords.items()))

    return function


def data_subclass(link: Any, name: str, base: type) -> type:
    """Such as a named tuple or a `defaultdict`. Its content is here, and the rest is asked for."""

    def attribute(self: Any, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return link.ask("getattr", self, name)

    def missing(self: Any, key: Any) -> Any:
        return link.ask("method", self, "__getitem__", (key,), ())

    return type(name, (base,), {"__getattr__": attribute, "__missing__": missing})


def error_class(link: Any, name: str, bases: tuple[type, ...]) -> type:
    """A real class, so that it can be raised, caught and extended. Its methods run on the other side."""

    def attribute(self: Any, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return link.ask("class_attribute", kind, name, self)

    def initialise(self: Any, *arguments: Any, **keywords: Any) -> None:
        link.ask("initialise", kind, self, arguments, tuple(keywords.items()))

    def text(self: Any) -> Any:
        return link.ask("class_attribute", kind, "__str__", self)()

    methods = {"__getattr__": attribute, "__init__": initialise, "__str__": text}
    kind = type(name, bases, {**methods, "__module__": "builtins"})
    return kind
