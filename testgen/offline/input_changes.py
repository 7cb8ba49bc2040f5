"""New inputs from old ones, by small changes that keep their types."""

import ast
import random
import re
import string
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from testgen.mutants import parsed

CLASSES = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
MAX_CONSTANT = 10**6
STRANGERS = (*CLASSES, string.punctuation, " ", " \n\t")  # for texts, whether or not the inputs have any
OF_EVERY_TYPE: tuple[Any, ...] = (True, False, None, 0, -1, 1.0, 2.5, "", "1", [], {})


class Mutator:
    """It takes its numbers and words from the inputs, and from the constants in a solution."""

    def __init__(self, inputs: Sequence[list[Any]], solution: str, takes_any_values: bool) -> None:
        self._inputs, self._takes_any_values = inputs, takes_any_values
        self._random = random.Random()
        seen = [leaf for each in inputs for leaf in _leaves(each)]
        nodes = ast.walk(parsed(solution) or ast.Pass())
        constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
        numbers = [each for each in constants if type(each) is int and abs(each) <= MAX_CONSTANT]
        self._integers = list(dict.fromkeys([0, 1, 2, -1, *numbers, *(n for n in seen if type(n) is int)]))
        texts = [each for each in seen if isinstance(each, str)]
        short = [each for each in constants if isinstance(each, str) and len(each) <= 12]
        self._words = list(dict.fromkeys([*short, *(word for text in texts for word in text.split())])) or [
            "a"
        ]
        self._characters = "".join(texts) or "a"
        self._has_both_numbers = takes_any_values and {int, float} <= set(map(type, seen))
        self._whole: list[Any] = []

    def mutated(self, seed: int) -> list[Any]:
        rng = self._random
        rng.seed(seed)
        self._whole = arguments = list(rng.choice(self._inputs))
        for _ in range(rng.choice((1, 1, 2, 2, 3, 5, 8)) if arguments else 0):
            at = rng.randrange(len(arguments))
            donor = rng.choice(self._inputs)
            if rng.random() < 0.1 and at < len(donor):
                arguments[at] = donor[at]
            else:
                with suppress(OverflowError, ValueError):
                    arguments[at] = self._changed(arguments[at])
        return arguments

    def _changed(self, value: Any) -> Any:
        rng = self._random
        match value:
            case bool():
                return not value
            case int() | float() if self._has_both_numbers and rng.random() < 0.15:
                return float(value) if isinstance(value, int) else round(value)
            case int():
                return self._integer(value)
            case float():
                rounded = float(round(value)) if value == value else 0.0
                others = (-value, 0.0, rounded, rounded + 0.5, value + 1, value - 1, value * 2, value / 2)
                return round(rng.choice((*others, value + rng.uniform(-1, 1), rng.uniform(-10, 10))), 3)
            case str():
                return self._text(value)
            case list() if value:
                return self._list(value)
            case dict() if value:
                return self._dictionary(value)
        return value

    def _integer(self, value: int) -> int:
        rng = self._random
        siblings = [each for each in _leaves(self._whole) if type(each) is int] or [value]
        lengths = [len(each) for each in self._whole if isinstance(each, str | list)]
        reach = 2 * abs(value) + 10
        near = rng.choice((value, value, rng.choice(self._integers), rng.choice(siblings + lengths)))
        others = (
            -value,
            0,
            1,
            value * 2,
            value // 2,
            value * 10,
            value * value if abs(value) < 100 else value,
        )
        drawn = (rng.randint(0, 12), rng.randint(0, reach), rng.randint(-reach, reach), rng.choice(others))
        return rng.choice((near, near + 1, near - 1, rng.choice(others), *drawn))

    def _text(self, text: str) -> str:
        rng = self._random
        at = rng.choice((0, len(text), rng.randint(0, len(text)), rng.randint(0, len(text))))
        character = rng.choice(self._characters)
        relative = rng.choice(next((each for each in CLASSES if character in each), character))
        sibling = rng.choice([each for each in _leaves(self._whole) if isinstance(each, str)] or [text])
        match rng.randrange(10):
            case 8:
                return text[:at] + rng.choice(rng.choice(STRANGERS)) + text[at + rng.randrange(2) :]
            case 9 if numbers := list(re.finditer(r"\d{1,9}", text)):
                found = rng.choice(numbers)
                other = str(abs(self._integer(int(found[0])))).zfill(len(found[0]) * rng.randrange(2))
                return text[: found.start()] + other + text[found.end() :]
            case 0:
                return text[:at] + rng.choice((character, relative)) + text[at + 1 :]
            case 1 | 2:
                return text[:at] + rng.choice((character, relative, rng.choice(self._words))) + text[at:]
            case 3:
                return rng.choice(
                    (sibling, sibling[at:], sibling[:at], text + sibling, rng.choice(self._words))
                )
            case 4 if " " in text:
                return " ".join(self._list(text.split(" ")))
            case 5 if text.lower() != text:
                return rng.choice((text.swapcase(), text.lower(), text.upper(), text.title()))
        return "".join(self._rearranged(list(text))) if text else character

    def _list(self, items: list[Any]) -> list[Any]:
        rng = self._random
        at = rng.randrange(len(items))
        if self._takes_any_values and {int, str} <= set(map(type, items)) and rng.random() < 0.3:
            return [*items[:at], rng.choice(OF_EVERY_TYPE), *items[at:]]
        match rng.randrange(8):
            case 0 | 1 | 2:
                return [*items[:at], self._changed(items[at]), *items[at + 1 :]]
            case 3:
                return [*items[:at], self._changed(rng.choice(items)), *items[at:]]
            case 4:
                return [self._changed(item) for item in items]
            case 5 if all(type(item) in (int, float) for item in items):
                return rng.choice(
                    (sorted(items), sorted(items, reverse=True), [-abs(item) for item in items])
                )
        return self._rearranged(items)

    def _rearranged(self, items: list[Any]) -> list[Any]:
        rng = self._random
        start = rng.randrange(len(items))
        end = rng.randint(start + 1, len(items))
        part, one = items[start:end], items[start : start + 1]
        return rng.choice(
            (
                *([], one, one * rng.randint(2, 5), part, items[::-1], rng.sample(items, len(items))),
                *(items[:start] + items[end:], items[:start] + items[start + 1 :], items[:-1], items[1:]),
                *(items[:end] + part + items[end:], items[:start] + one + items[start:], items + one),
                *(items + items[::-1], items[start:] + items[:start], items + items),
            )
        )

    def _dictionary(self, fields: dict[str, Any]) -> dict[str, Any]:
        key = self._random.choice(list(fields))
        without = {name: value for name, value in fields.items() if name != key}
        changed = fields | {key: self._changed(fields[key])}
        if key.startswith("$"):  # the tag of a tuple or a set
            return changed
        return self._random.choice((without, changed, fields | {self._text(key): fields[key]}))


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value
