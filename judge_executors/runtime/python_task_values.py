"""Comparisons in a task's tests, in which the code under test has no say.

Each side is first turned into plain data without seeing the other, so it cannot agree with whatever
is expected.
"""

import dataclasses
import datetime
import numbers
import operator
import reprlib
from collections import OrderedDict, UserList, deque
from collections.abc import Callable, Mapping, MappingView, Set
from decimal import Decimal
from fractions import Fraction
from typing import Any

from python_task_remotes import Remote  # type: ignore[import-not-found]

DATES = (datetime.date, datetime.datetime, datetime.time, datetime.timedelta)
PLAIN = (type(None), bool, int, float, complex, str, bytes, range, Decimal, *DATES)
# Each is also given the function that converts an item.
CONVERSIONS: tuple[tuple[Any, Callable[[Any, Any], Any]], ...] = (
    (numbers.Integral, lambda value, _: int(value)),
    (numbers.Rational, lambda value, _: Fraction(int(value.numerator), int(value.denominator))),
    (numbers.Real, lambda value, _: float(value)),
    (str, lambda value, _: str.__str__(value)),
    (bytes | bytearray, lambda value, _: memoryview(value).tobytes()),
    (OrderedDict, lambda value, item: OrderedDict(item(list(value.items())))),
    (Mapping, lambda value, item: dict(item(list(value.items())))),
    (Set, lambda value, item: frozenset(map(item, value))),
    (tuple, lambda value, item: tuple(map(item, value))),
    (deque, lambda value, item: deque(map(item, value))),
    (list | UserList | MappingView, lambda value, item: list(map(item, value))),
)

_brief = reprlib.Repr()
vars(_brief).update(maxlist=20, maxtuple=20, maxdict=20, maxset=20, maxstring=200, maxother=200)


class Expected:
    """Wraps `approx` or `ANY` where a test wrote it. Returned by the code under test, they match nothing."""

    def __init__(self, matcher: Any) -> None:
        self._matcher = matcher

    def __eq__(self, other: object) -> bool:
        return not isinstance(other, Fields) and bool(self._matcher == other)

    def __repr__(self) -> str:
        return repr(self._matcher)


class Fields:
    """Any other object. It equals itself, or if its class defines equality, one with equal fields."""

    def __init__(self, value: Any) -> None:
        self._value, self._kind = value, type(value)

    def content(self) -> Any:
        """None if it equals only itself."""
        value, kind = self._value, self._kind
        if kind.__eq__ is object.__eq__:
            return None
        if dataclasses.is_dataclass(value):
            return [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]
        if kind.__module__ == "pathlib":
            return str(value)
        slots = (name for base in kind.__mro__ for name in vars(base).get("__slots__", ()))
        fields = {name: getattr(value, name, None) for name in slots if not name.startswith("__")}
        return fields | getattr(value, "__dict__", {})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Fields) or self._kind is not other._kind:
            return False
        if self._value is other._value:
            return True
        content = plain(self.content())
        return bool(content) and content == plain(other.content())

    def __hash__(self) -> int:
        return id(self._value if type(self._value).__eq__ is object.__eq__ else self._kind)

    def __repr__(self) -> str:
        return repr(self._value)


class RemoteFields(Fields):
    """Of an object in the code's sandbox, which has told its class and its content."""

    def __init__(self, value: Remote, kind: Any, content: Any) -> None:
        self._value, self._kind, self._content = value, kind, content

    def content(self) -> Any:
        return self._content


_PLAIN_IDS = {id(kind) for kind in (*PLAIN, Expected)}  # a metaclass could make a type equal any other


def plain(value: Any) -> Any:
    if id(type(value)) in _PLAIN_IDS:
        return value
    if isinstance(value, Remote):
        kind, content = value._link.ask("content", value)
        return plain(content) if kind is None else RemoteFields(value, kind, content)
    for kinds, convert in CONVERSIONS:
        if issubclass(type(value), kinds):
            return convert(value, plain)
    return Fields(value)


def _comparison(symbol: str, compare: Callable[[Any, Any], Any]) -> Callable[["Operand", "Operand"], bool]:
    return lambda left, right: left.noted(symbol, right, compare(plain(left.value), plain(right.value)))


class Operand:
    """One side of a comparison. `latest` keeps the last one made, to explain a failed assert."""

    latest: deque[tuple[Any, str, Any]] = deque(maxlen=1)

    def __init__(self, value: Any) -> None:
        self.value = value

    def noted(self, symbol: str, right: "Operand", outcome: bool) -> bool:
        self.latest.append((self.value, symbol, right.value))
        return outcome

    @classmethod
    def explanation(cls) -> str:
        return "".join(f"{_brief.repr(a)} {symbol} {_brief.repr(b)}" for a, symbol, b in cls.latest)

    def __contains__(self, item: "Operand") -> bool:
        container = plain(self.value)
        if isinstance(container, Fields):  # such as a cache, whose own answer is what is being tested
            return item.noted("in", self, item.value in self.value)
        return item.noted("in", self, plain(item.value) in container)

    __eq__: Any = _comparison("==", operator.eq)
    __ne__: Any = _comparison("!=", operator.ne)
    __lt__, __le__ = _comparison("<", operator.lt), _comparison("<=", operator.le)
    __gt__, __ge__ = _comparison(">", operator.gt), _comparison(">=", operator.ge)
