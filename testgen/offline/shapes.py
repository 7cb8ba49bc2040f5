"""Inputs of a given size, without a model."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from judge_executors.problem import Problem
from judge_executors.runtime.python_values import arguments_from_json, arguments_to_json
from testgen.candidates import Candidate, Shape, has_size, states_limits
from testgen.offline.growth import Arguments, Grower, Growth
from testgen.offline.likeness import shared_facts, stated_limits
from testgen.offline.lines import Layout
from testgen.offline.random_inputs import DeadEnd, Drawing
from testgen.offline.rules import Rules

DRAWN_STYLES = ("wide", "narrow")
MAX_EXAMPLES, MAX_EXAMPLE_LENGTH = 30, 1000
MAX_ITEMS = 200_000
MAX_LENGTH = 1_400_000
MAX_UNLIMITED_LENGTH = 250_000  # with no limit to reach, more would only make the bundle heavy

# From an input, the name of its style and its size, to the candidate if it is valid.
Check = Callable[[str, str, int], Candidate | None]


class Shapes:
    """With `is_guessing`, the check lets all pass, so inputs must also be like the problem's own."""

    def __init__(self, problem: Problem, rules: Rules | None, check: Check, is_guessing: bool) -> None:
        self._rules, self._check = rules, check
        self._checks_limits = bool(rules) or (not is_guessing and states_limits(problem))
        self._limits = stated_limits("" if self._checks_limits else problem.statement)
        signature = problem.signature
        short = [case.input for case in problem.cases if len(case.input) <= MAX_EXAMPLE_LENGTH]
        self._examples = list(_read(short[:MAX_EXAMPLES])) if signature and not signature.is_design else []
        self._text: Callable[[Arguments], str] = arguments_to_json
        if not signature and short:
            layout = Layout(max(short[:MAX_EXAMPLES], key=len))
            self._examples, self._text = [layout.arguments], layout.text
        self._facts = shared_facts(self._examples) if is_guessing and self._examples else set()

    def kinds(self) -> Iterator[list[Shape]]:
        """Numbers grow only where nothing else can."""
        if not self._examples:
            return
        growth = Growth(self._examples, self._limits.value)
        drawn: list[tuple[str, Grower]] = [
            (style, partial(_drawn, self._rules, style)) for style in DRAWN_STYLES if self._rules
        ]
        yield [partial(self._collections, *each) for each in (*drawn, *growth.of_collections())]
        yield [partial(self._grown, *each) for each in growth.of_numbers()]

    def _collections(self, style: str, grow: Grower, size: int) -> Candidate | None:
        if size > MAX_ITEMS:
            return None
        # Lengths may have to be odd.
        return self._grown(style, grow, size) or (self._grown(style, grow, size - 1) if self._facts else None)

    def _grown(self, style: str, grow: Grower, size: int) -> Candidate | None:
        try:
            arguments = grow(size)
        except DeadEnd:
            return None
        text = self._text(arguments)
        if not has_size(text, size):  # what was to grow is only a count, and was put right
            return None
        if len(text) > (MAX_LENGTH if self._checks_limits else MAX_UNLIMITED_LENGTH):
            return None
        if not all(map(self._limits.allow, arguments)):
            return None
        if self._facts and not self._facts <= shared_facts([arguments]):
            return None
        return self._check(text, style, size)


def _read(inputs: Sequence[str]) -> Iterator[Arguments]:
    for text in inputs:
        with suppress(ValueError, TypeError, RecursionError):
            if isinstance(arguments := arguments_from_json(text), list):
                yield arguments


def _drawn(rules: Rules, style: str, size: int) -> Arguments:
    arguments = Drawing(rules, size, size, style, is_large=True).arguments()
    if max(map(_longest, arguments), default=0) < size - 1:  # the rules allow no more
        raise DeadEnd
    return arguments


def _longest(value: Any) -> int:
    if isinstance(value, list) and value:
        return max(len(value), _longest(value[0]))
    return len(value) if isinstance(value, str) else 0
