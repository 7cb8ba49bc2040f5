"""The inputs that solutions forget: known ones with an argument, or all, at an extreme."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

MAX_PARENTS = 4
MAX_TOGETHER = 3  # of a function with no more arguments, all combinations of the simplest values are tried
SIMPLEST = 3


def corners(inputs: Sequence[list[Any]]) -> Iterator[list[Any]]:
    longest_first = sorted(inputs, key=lambda each: -len(repr(each)))
    for arguments in longest_first[:: max(1, len(inputs) // MAX_PARENTS)][:MAX_PARENTS]:
        for at, value in enumerate(arguments):
            yield from ([*arguments[:at], other, *arguments[at + 1 :]] for other in _extremes(value))
        if len(arguments) <= MAX_TOGETHER:
            yield from map(list, product(*(_extremes(value)[:SIMPLEST] for value in arguments)))


def _extremes(value: Any) -> list[Any]:
    """The simplest first."""
    match value:
        case bool():
            return [False, True]
        case int():
            return [0, 1, -1, 2, 3, 4, -value, 10, 100, 10**9 + 1, 10**18 + 1, -(10**18) - 1]
        case float():
            return [0.0, 1.0, -1.0, 0.5, -0.5, -value, 1e-3, 1e9 + 0.5]
        case str():
            doubled = value + value[::-1]
            return ["", value[:1], " ", value[:1] * 2, f" {value}", f"{value} ", value.upper(), doubled]
        case list() if value:
            changed = [[other] * count for other in _extremes(value[0])[:SIMPLEST] for count in (1, 3)]
            return [[], value[:1], value[:1] * 2, value[:1] * len(value), value * 2, value[::-1], *changed]
    return [value]
