"""A small suite out of many cases: first those that kill, then those that differ most from the rest."""

import string
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import Any

from judge_executors.problem import Case
from testgen.candidates import values_in
from testgen.strength import Kills

KILLS_WANTED = 3  # a case that kills a stubborn mutant again tends to kill its unseen relatives
CHARACTER_CLASSES = (string.ascii_lowercase, string.ascii_uppercase, string.digits, " ", string.punctuation)


def chosen(
    known: Sequence[Case], new: Sequence[Case], kills: Sequence[Kills], max_cases: int, room: int
) -> list[Case]:
    """Up to `max_cases` that kill what the known cases do not. Then more, until there are `room`."""
    known_inputs = {case.input for case in known}
    alive = [each for each in kills if each and not each & known_inputs]
    left = {case.input: case for case in sorted(new, key=lambda case: len(case.input))}
    traits = {case.input: set(_traits(case)) for case in (*known, *new)}
    seen = Counter(trait for case in known for trait in traits[case.input])
    suite: dict[str, Case] = {}

    def novelty(given: str) -> float:
        return sum(4.0 ** -seen[trait] for trait in traits[given])

    def take(given: str) -> None:
        suite[given] = left.pop(given)
        seen.update(traits[given])

    for wanted in range(1, KILLS_WANTED + 1):
        while len(suite) < (max_cases if wanted == 1 else room * 2 // 3):
            needy = (each for each in alive if len(each & suite.keys()) < wanted)
            gains = Counter(given for each in needy for given in each if given in left)
            if not gains:
                break
            take(max(left, key=lambda given: (gains[given], gains[given] and novelty(given))))
    while left and len(suite) < room:
        take(max(left, key=novelty))
    return sorted(suite.values(), key=lambda case: len(case.input))


def _traits(case: Case) -> Iterator[Hashable]:
    """What a case is like, such as a list that is empty or sorted, and with what kind of answer."""
    arguments, answer = _as_values(case.input), _as_values(case.output)
    arguments = arguments if isinstance(arguments, list) else [arguments]
    of_input = [(at, trait) for at, value in enumerate(arguments[:8]) for trait in _of_value(value)]
    numbers = [(at, value) for at, value in enumerate(arguments[:8]) if isinstance(value, int | float)]
    relations = [(a, b, (x > y) - (x < y)) for (a, x), (b, y) in combinations(numbers, 2)]
    kind = answer if isinstance(answer, bool) or answer in (0, 1, -1, "", []) else "other"
    for trait in (*of_input, *relations):
        yield from (trait, (trait, str(kind)))
    yield from (("answer", trait) for trait in _of_value(answer))
    yield "output", case.output[:100]


def _as_values(text: str) -> Any:
    values = values_in(text)
    if values is not None:
        return values
    lines = text.splitlines()[:20]
    return [[values_in(word) or word for word in line.split()[:100]] for line in lines]


def _digits(number: float) -> int:
    return len(str(int(abs(number)))) if 1 <= abs(number) < 1e99 else 0


def _of_value(value: Any) -> Iterator[Hashable]:
    if isinstance(value, int | float):
        yield "sign", (value > 0) - (value < 0), type(value).__name__, value % 1 == 0
        yield "size", _digits(value), value if value in (-1, 1, 2) else None
        yield "even", value % 2 == 0, value < 0
    elif isinstance(value, str | list | dict):
        items: list[Any] = list(value.values() if isinstance(value, dict) else value)
        yield "length", len(items) if len(items) < 4 else 2 + len(items).bit_length()
        yield "kinds", min(3, len(set(map(str, items)))), len(set(map(str, items))) < len(items)
        if isinstance(value, str):
            yield from _of_text(value)
        else:
            yield from (("has", trait) for item in items[:50] for trait in _of_value(item))
        if items and all(isinstance(item, int | float) for item in items):
            yield "order", items == sorted(items), items == sorted(items, reverse=True)
            yield "signs", min(items) < 0, max(items) > 0
    else:
        yield "none"


def _of_text(text: str) -> Iterator[Hashable]:
    yield "mirrored", text == text[::-1]
    for at, characters in enumerate(CHARACTER_CLASSES if text else ()):
        members = [character in characters for character in text[:200]]
        if any(members):
            is_doubled = any(map(min, members, members[1:]))
            yield from ((at, "all", all(members)), (at, "twice", is_doubled))
            yield from ((at, "first", members[0]), (at, "last", members[-1]))
