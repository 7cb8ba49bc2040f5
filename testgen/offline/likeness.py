"""A guess at which inputs are valid, where nothing says so: those that are like the problem's own.

Whatever holds for all known inputs must hold for a new one, as in Daikon (Ernst et al., 2001).
"""

import math
import re
import string
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, permutations
from typing import Any, NamedTuple

from testgen.offline.growth import Arguments, is_prime

BRACKETS = ("()", "[]", "{}", "<>")
MAX_DEPTH = 2
NUMBER = r"(\d{1,3}(?:,\d{3})+|\d{1,12})(?: ?(?:\^|\*\*) ?(\d{1,2}))?"
AT_MOST, BELOW = "<=|≤|at most|up to|not exceed|no more than", "<|(?<!not )(?:less|smaller) th[ae]n"
UPPER_LIMIT = re.compile(rf"(?i)(?:({AT_MOST})|{BELOW}) *{NUMBER}(?!\.?\d)")
ABOUT_LENGTH = re.compile(r"(?i)\b(?:len|length|size)\b[^<≤\n]{0,20}$")
LEAST_LIMIT = 9  # a smaller number is a part of the task, as in "less than 2"


class StatedLimits(NamedTuple):
    length: float
    value: float

    def allow(self, value: Any) -> bool:
        """Of one argument."""
        if isinstance(value, str | list | tuple):
            return len(value) <= self.length and (isinstance(value, str) or all(map(self.allow, value)))
        return not isinstance(value, int | float) or abs(value) <= self.value


def stated_limits(statement: str) -> StatedLimits:
    """Prose seldom makes plain what a limit is for. So the lowest is taken for all lengths, or all values."""
    lengths, values = [math.inf], [math.inf]
    for found in UPPER_LIMIT.finditer(statement):
        is_inclusive, base, power = found.groups()
        limit = int(base.replace(",", "")) ** int(power or 1) - (not is_inclusive)
        if limit >= LEAST_LIMIT:
            (lengths if ABOUT_LENGTH.search(statement[: found.start()][-40:]) else values).append(limit)
    return StatedLimits(min(lengths), min(values))


def shared_facts(inputs: Sequence[Arguments]) -> set[Hashable]:
    facts = set.intersection(*(set(_relations(each)) for each in inputs))
    for at in range(min(map(len, inputs))):
        values = [each[at] for each in inputs]
        for depth in range(MAX_DEPTH + 1):
            if values:
                different = {repr(value): value for value in values}.values()
                common = set.intersection(*(set(_facts(value)) for value in different))
                facts |= {(at, depth, fact) for fact in common}
            values = [item for value in values if isinstance(value, list | tuple) for item in value]
    return facts


def _relations(arguments: Arguments) -> Iterator[Hashable]:
    for at, value in enumerate(arguments):
        if type(value) is int and 1 < value < 10**13 and not is_prime(value):
            yield at, "composite"
    for (a, first), (b, second) in permutations(enumerate(arguments), 2):
        if isinstance(second, str | list | tuple):
            if type(first) is type(second):
                yield a, b, "longer by", len(first) - len(second)
            elif type(first) is int and first <= len(second):
                yield a, b, "within"
                yield a, b, "is the length", first == len(second)
        elif type(first) is type(second) is int and first <= second:
            yield a, b, "at most"


def _facts(value: Any) -> Iterator[Hashable]:
    if isinstance(value, int | float):
        yield from _true(not_negative=value >= 0, positive=value > 0, bit=value in (0, 1))
    elif isinstance(value, str):
        yield "length", len(value)
        yield from ((mark, value.count(mark)) for mark in string.punctuation + " ")
        yield from (pair for pair in BRACKETS if _is_paired(value, *pair))
    elif isinstance(value, list | tuple):
        yield from (("length", len(value)), ("odd", len(value) % 2))
        rows = [each for each in value if isinstance(each, list | tuple)]
        leaves = [item for row in rows for item in row] or value
        yield from _true(
            distinct=len(set(map(repr, leaves))) == len(leaves),
            ascending=all(type(each) in (int, float) for each in value) and list(value) == sorted(value),
            rectangle=len(set(map(len, rows))) <= 1,
            square=all(len(row) == len(value) for row in rows),
        )


def _true(**facts: bool) -> Iterator[str]:
    return (name for name, holds in facts.items() if holds)


def _is_paired(text: str, opening: str, closing: str) -> bool:
    depths = list(accumulate(1 if mark == opening else -1 for mark in text if mark in (opening, closing)))
    return not depths or (min(depths) >= 0 and depths[-1] == 0)
