"""Random arguments that are likely to keep the rules."""

import math
import operator
import random
import re
from collections.abc import Callable
from typing import Any

from judge_executors.signature import INTEGER_BITS
from testgen.errors import CannotGenerate
from testgen.offline.bounds import Bounds
from testgen.offline.rules import Rules
from testgen.offline.terms import NUMBERS, item_of, item_type

STYLES = ("narrow", "narrow", "medium", "medium", "wide", "any size", "top", "ends")
MAX_VALUES = 200_000
MAX_COLUMNS = 6  # a list of this fixed length, or less, is a record whose fields may differ
ROW_TRIES = 20
OPERATORS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne}

Draw = Callable[[], Any]


class DeadEnd(Exception):
    """The choices so far leave no valid value."""


class Drawing:
    """One input. Its lists have up to `size` items, or in a large one as near to that as the rules allow."""

    def __init__(self, rules: Rules, seed: int, size: int, style: str = "", is_large: bool = False) -> None:
        self._rules, self._bounds, self._size, self._is_large = rules, Bounds(rules), size, is_large
        self._random = random.Random(seed)
        self._is_styled = bool(style)
        self._style = style or self._random.choice(STYLES)
        self._chosen: dict[str, float] = {}
        equal = [f"{each.left} {each.right}" for each in rules.comparisons if each.operator == "=="]
        self._tied = " ".join(each for each in equal if "len(" in each)

    def arguments(self) -> list[Any]:
        for name in self._rules.sizes:
            self._choose(name, self._length(name))
        values = []
        for name, type_ in self._rules.parameters.items():
            is_size = type_ in INTEGER_BITS and re.search(rf"\b{name}\b", self._tied)
            values.append(self._length(name) if is_size else self._drawer(name, type_, copies=1)())
            if type_ in NUMBERS:
                self._choose(name, values[-1])
        return values

    def _choose(self, term: str, value: float) -> None:
        self._chosen[term] = value
        for left, relation, right in self._rules.comparisons:
            if term in left + right and " " in left + right and relation != "!=":  # such as m * n <= 10^5
                least = self._bounds.of_expression(left, self._chosen)[0]
                if least > self._bounds.of_expression(right, self._chosen)[1]:
                    raise DeadEnd

    def _range(self, term: str, *also: str) -> tuple[int, int]:
        ranges = [self._bounds.of_term(each, self._chosen) for each in (term, *also)]
        low, high = max(low for low, _ in ranges), min(high for _, high in ranges)
        if low == -math.inf or high == math.inf:
            raise CannotGenerate(
                f"cannot tell which inputs are valid: its constraints give no range for {term}"
            )
        if math.ceil(low) > math.floor(high):
            raise DeadEnd
        return math.ceil(low), math.floor(high)

    def _lengths(self, term: str) -> tuple[int, int]:
        low, high = self._range(term)
        if low > max(self._size, 50) * 4:
            raise DeadEnd
        return low, min(high, max(self._size, low + (0 if self._is_large else self._size // 2)))

    def _length(self, term: str) -> int:
        low, high = self._lengths(term)
        return high if self._is_large else max(self._random.randint(low, high) for _ in range(2))

    def _drawer(self, term: str, type_: str, copies: int, general: str = "") -> Draw:
        """`general` is the term for any item, where `term` is for the one at a fixed place."""
        if choices := self._rules.choices.get(term) or self._rules.choices.get(general):
            return self._choice_drawer(choices, is_all=term.rpartition("[")[0] in self._rules.distinct)
        if type_ == "bool":
            return lambda: self._random.random() < 0.5
        if type_ in NUMBERS:
            return self._number_drawer(*self._range(term, *filter(None, [general])), type_ == "double")
        if not item_type(type_):
            raise CannotGenerate(
                f"cannot tell which inputs are valid: its constraints give no values for {term}"
            )
        return self._list_drawer(term, type_, copies)

    def _choice_drawer(self, choices: list[Any], is_all: bool) -> Draw:
        count = {"narrow": 2, "medium": 4, "top": 1, "ends": 2}.get(self._style, len(choices))
        if not is_all and count < len(choices):
            is_first = self._random.random() < 0.6
            choices = choices[:count] if is_first else self._random.sample(choices, count)
        return lambda: self._random.choice(choices)

    def _number_drawer(self, low: int, high: int, is_real: bool) -> Draw:
        rng = self._random
        style = self._style if self._is_styled or rng.random() < 0.7 else rng.choice(STYLES)
        if is_real:
            return lambda: round(rng.uniform(low, high), 2)
        middle = min(max(0, low), high)
        if style == "ends":
            return lambda: rng.choice((low, high, high, middle))
        if style == "any size":
            bits = max(high - middle, middle - low).bit_length()
            signs = (1, -1) if low < middle else (1,)
            return lambda: min(
                max(low, middle + rng.choice(signs) * rng.getrandbits(rng.randint(0, bits))), high
            )
        if style == "top":
            low = max(low, high - 3)
        elif style != "wide":
            span = rng.randint(1, 4) if style == "narrow" else rng.randint(5, 30)
            low, high = max(low, middle - span), min(high, middle + span)
        count = high - low + 1
        return lambda: low + int(rng.random() * count) if count < 2**50 else rng.randint(low, high)

    def _list_drawer(self, term: str, type_: str, copies: int) -> Draw:
        length_term, inner = f"len({term})", item_type(type_) or ""
        if self._bounds.of_term(length_term, self._chosen)[1] == math.inf and self._columns(term):
            self._chosen[length_term] = self._columns(term)
        elif copies == 1 or self._is_large or length_term in self._tied:
            self._choose(length_term, self._length(length_term))
        length = self._chosen.get(length_term)
        low, high = self._lengths(length_term) if length is None else (int(length), int(length))
        if copies * high > MAX_VALUES:
            raise DeadEnd
        if low == high <= MAX_COLUMNS and self._columns(term):
            return self._record_drawer(term, inner, high)
        item = self._drawer(item_of(term), inner, max(2, copies * high))
        if (
            term in self._rules.distinct
            and inner in INTEGER_BITS
            and item_of(term) not in self._rules.choices
        ):
            least, most = self._range(item_of(term))
            is_dense = self._style in ("narrow", "medium")
            item = _each_once(self._random, least, min(most, least + 2 * high) if is_dense else most, item)
        return lambda: self._list(term, type_, item, self._random.randint(low, high))

    def _columns(self, term: str) -> int:
        text = " ".join(f"{each.left} {each.right}" for each in self._rules.comparisons)
        return max((int(at) + 1 for at in re.findall(rf"\b{re.escape(term)}\[(\d)\]", text)), default=0)

    def _record_drawer(self, term: str, inner: str, length: int) -> Draw:
        names = [f"{term}[{at}]" for at in range(length)]
        fields = [self._drawer(name, inner, 2, general=item_of(term)) for name in names]
        relations = [
            (names.index(left), OPERATORS[relation], names.index(right))
            for left, relation, right in self._rules.comparisons
            if left in names and right in names
        ]

        def record() -> list[Any]:
            for _ in range(ROW_TRIES):
                row = [field() for field in fields]
                if all(holds(row[one], row[other]) for one, holds, other in relations):
                    return row
            raise DeadEnd

        return record

    def _list(self, term: str, type_: str, item: Draw, length: int) -> Any:
        items = (
            self._distinct(item, length) if term in self._rules.distinct else [item() for _ in range(length)]
        )
        shape = 1.0 if self._is_styled else self._random.random()
        if term in self._rules.trees:
            self._join_as_tree(term, items)
        elif term in self._rules.ascending or shape < 0.15:
            items.sort(reverse=term not in self._rules.ascending and shape < 0.06)
        if type_ == "TreeNode":
            return self._with_gaps(items)
        return "".join(items) if type_ == "string" else items

    def _distinct(self, item: Draw, length: int) -> list[Any]:
        items: dict[str, Any] = {}
        for _ in range(15 * length):
            if len(items) < length:
                value = item()
                items[repr(value)] = value
        if len(items) < length:
            raise DeadEnd
        return list(items.values())

    def _join_as_tree(self, term: str, edges: list[Any]) -> None:
        first = self._range(f"{term}[i][0]", f"{term}[i][j]")[0]
        nodes = self._random.sample(range(first, first + len(edges) + 1), len(edges) + 1)
        reach = self._random.choice((1, 3, len(nodes)))  # from a path to a bush
        for at, edge in enumerate(edges, 1):
            edge[:2] = nodes[self._random.randrange(max(0, at - reach), at)], nodes[at]

    def _with_gaps(self, values: list[Any]) -> list[Any]:
        gap_share = self._random.choice((0, 0.2, 0.45))
        tree, places = values[:1], 2
        for value in values[1:]:
            while places > 1 and self._random.random() < gap_share:
                tree.append(None)
                places -= 1
            tree.append(value)
            places += 1
        return tree


def _each_once(rng: random.Random, low: int, high: int, item: Draw) -> Draw:
    """A narrow style has too few values for a list of distinct ones."""
    return lambda: item() if rng.random() < 0.3 else rng.randint(low, high)
