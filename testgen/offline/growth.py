"""Large arguments that are built from the parts of small ones."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, cycle, islice
from statistics import mode
from typing import Any

Arguments = list[Any]
Grower = Callable[[int], Arguments]  # from a size

# Few algorithms are at their worst on random items alone, as many can stop early on them.
STYLES = ("spread", "rising", "mixed", "mirrored", "repeated")
MAX_GROWN = 3  # of a function's parameters, so many grow alone


class Growth:
    def __init__(self, examples: Sequence[Arguments], max_value: float = math.inf) -> None:
        usual_types = mode(tuple(map(type, each)) for each in examples)
        usual = (each for each in examples if tuple(map(type, each)) == usual_types)
        self._template = max(usual, key=lambda each: (all(map(_is_filled, each)), len(repr(each))))
        self._max_value = max_value
        alike = [each for each in examples if len(each) == len(self._template)]
        self._seen = [
            [each[at] for each in alike if type(each[at]) is type(value) and _is_filled(each[at])]
            for at, value in enumerate(self._template)
        ]

    def of_collections(self) -> Iterator[tuple[str, Grower]]:
        """Their size is a number of items."""
        places = [at for at in self._places(str, list, tuple) if self._seen[at]]
        for grown in _together_and_alone(places):
            for style in STYLES:
                yield style, partial(self._with_collections, style, grown, ())
        if places and (numbers := self._places(int)):
            for style in STYLES[:2]:
                yield style, partial(self._with_collections, style, places, numbers)

    def of_numbers(self) -> Iterator[tuple[str, Grower]]:
        """Their size is a value."""
        for grown in _together_and_alone(self._places(int)):
            for style, near in NUMBER_STYLES.items():
                yield style, partial(self._with_numbers, near, grown)

    def _places(self, *types: type) -> list[int]:
        return [at for at, value in enumerate(self._template) if type(value) in types]

    def _with_numbers(self, near: Callable[[int], int], grown: Sequence[int], size: int) -> Arguments:
        arguments = list(self._template)
        # They keep their order, and are far apart.
        for rank, at in enumerate(sorted(grown, key=lambda at: -self._template[at])):
            arguments[at] = near(max(2, size * 2**rank // 3**rank))
        return arguments

    def _with_collections(
        self, style: str, grown: Sequence[int], numbers: Sequence[int], size: int
    ) -> Arguments:
        arguments: Arguments = [
            size // 2 if at in numbers else each for at, each in enumerate(self._template)
        ]
        longest = max(len(self._template[at]) for at in grown)
        for at in grown:
            # One list may have to be just one item shorter than another.
            length = size - 1 if len(self._template[at]) == longest - 1 else size
            rng = random.Random(f"{style} {at} {size}")
            if isinstance(arguments[at], str):
                arguments[at] = _text(rng, style, self._seen[at], length)
            else:
                arguments[at] = type(arguments[at])(self._items(rng, style, self._seen[at], length))
        return arguments

    def _items(self, rng: random.Random, style: str, seen: list[Any], length: int) -> list[Any]:
        items = [item for each in seen for item in each]
        if style in ("spread", "rising") and all(type(item) in (int, float) for item in items):
            numbers = self._numbers(rng, items, length, may_be_negative=style == "spread")
            return sorted(numbers) if style == "rising" else numbers
        if style == "spread" and all(isinstance(item, str) and " " not in item for item in items):
            letters = "".join(items) or "a"
            return ["".join(rng.choices(letters, k=len(each))) for each in rng.choices(items, k=length)]
        return _arranged(rng, style, items, length)

    def _numbers(self, rng: random.Random, seen: list[Any], length: int, may_be_negative: bool) -> list[Any]:
        """All different, where the limits leave room."""
        high = int(min(self._max_value, 10 * length))
        values = range(-high if may_be_negative and min(seen) < 0 else 1, high + 1)
        numbers = rng.sample(values, length) if length <= len(values) else rng.choices(values, k=length)
        if any(type(each) is float for each in seen):
            return [round(number - math.copysign(rng.uniform(0.01, 0.99), number), 5) for number in numbers]
        return numbers


def _is_filled(value: Any) -> bool:
    return not isinstance(value, str | list | tuple) or bool(value)


def _together_and_alone(places: list[int]) -> list[list[int]]:
    return [places, *([at] for at in places[:MAX_GROWN])] if len(places) > 1 else [places] * len(places)


def _arranged(rng: random.Random, style: str, items: Sequence[Any], length: int) -> list[Any]:
    match style:
        case "mirrored":
            half = rng.choices(items, k=(length + 1) // 2)
            return half + half[: length // 2][::-1]
        case "repeated":
            return list(islice(cycle(items), length))
        case "rising":
            return sorted(rng.choices(items, k=length), key=repr)
    return rng.choices(items, k=length)


def _text(rng: random.Random, style: str, seen: list[str], length: int) -> str:
    """Whole texts keep their brackets paired, and whole words stay words."""
    words = [word for text in seen for word in text.split()]
    gap = " " if len(words) > len(seen) else ""
    pieces = seen if style == "mixed" else words if gap else list("".join(seen))
    mean_length = sum(len(piece + gap) for piece in pieces) / len(pieces)
    kept = _arranged(rng, style, pieces, max(1, round(length / mean_length)))
    excess = len(gap.join(kept)) - length
    while excess > 0 and len(kept) > 1:
        excess -= len(kept.pop() + gap)
    return gap.join(kept)


def is_prime(number: int) -> bool:
    return number > 1 and all(number % factor for factor in range(2, math.isqrt(number) + 1))


def _prime_up_to(limit: int) -> int:
    return next(filter(is_prime, count(max(2, limit), -1)))


def _two_primes_up_to(limit: int) -> int:
    first = _prime_up_to(math.isqrt(limit))
    return first * _prime_up_to(limit // first)


NUMBER_STYLES: dict[str, Callable[[int], int]] = {
    "prime": _prime_up_to,
    "round": int,
    "two primes": _two_primes_up_to,
}
