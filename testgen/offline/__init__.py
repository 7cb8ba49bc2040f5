"""Inputs without a model: drawn from the stated constraints, and mutated from existing cases."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from judge_executors.pool import Pool
from judge_executors.problem import Problem, Provenance
from testgen.candidates import (
    Candidate,
    Rejections,
    Shape,
    Validator,
    own_validator,
    refused_example,
    states_limits,
    valid,
    values_in,
)
from testgen.errors import CannotGenerate
from testgen.mutants import Mutant
from testgen.offline.constraints import rules_of
from testgen.offline.corners import corners
from testgen.offline.input_changes import Mutator
from testgen.offline.lines import rows_of, text_of
from testgen.offline.random_inputs import DeadEnd, Drawing
from testgen.offline.rules import Rules
from testgen.offline.shapes import Shapes
from testgen.offline.terms import NotUnderstood

NAME, VERSION = "offline", "2"
SEEDS_PER_ROUND = 400
SMALL_SIZES = (1, 2, 3, 4, 5, 6, 8, 8, 12, 12, 20, 40)
GROWN_SIZES, MAX_GROWN_SHAPES = (12, 25, 64, 127), 8
LARGE_SIZES = (100_000, 20_000, 2000, 300, 100, 15)
LARGE_STYLES = ("wide", "top")
MAX_SEED_LENGTH = 1000
MAX_SEED_CASES = 200
MAX_LARGE_LENGTH = 2 << 20


class OfflineInputs:
    name = NAME

    def __init__(self, pool: Pool, problem: Problem, solution: str, rejections: Rejections) -> None:
        self._pool, self._problem, self._solution, self._rejections = pool, problem, solution, rejections
        self._rules: Rules | None = None
        if own := own_validator(problem):
            self._validator = own
            with suppress(CannotGenerate):  # then mutations alone must do
                self._rules = _drawable(rules_of(problem))
        else:
            self._rules = _drawable(rules_of(problem))
            self._validator = Validator(self._rules.validator())
        if fault := refused_example(pool, problem, self._validator):
            whose = "its validator" if own else "our reading of its constraints"
            raise CannotGenerate(f"cannot tell which inputs are valid: {whose} {fault}")
        self.keeps_stated_limits = bool(self._rules) if problem.signature else states_limits(problem)
        self._known = [case.input for case in problem.cases if len(case.input) <= MAX_SEED_LENGTH]

    def small(self) -> list[Candidate]:
        known = [
            each for each in map(self._as_values, self._known[:MAX_SEED_CASES]) if isinstance(each, list)
        ]
        cornered = (self._candidate(each, "corner", n) for n, each in enumerate(corners(known)))
        shapes = chain.from_iterable(Shapes(self._problem, self._rules, _grown, is_guessing=False).kinds())
        grown = (shape(size) for shape in islice(shapes, MAX_GROWN_SHAPES) for size in GROWN_SIZES)
        return self._valid(chain(cornered, filter(None, grown))) + self._round(range(SEEDS_PER_ROUND))

    def aimed(self, source: str, survivors: Sequence[Mutant]) -> list[Candidate]:
        """Without a model there is no aiming, so the survivors face a second round."""
        return self._round(range(SEEDS_PER_ROUND, 2 * SEEDS_PER_ROUND))

    def large(self) -> Iterable[Iterable[Candidate]]:
        return map(self._large, LARGE_STYLES)

    def shapes(self) -> Iterable[Sequence[Shape]]:
        return grown_shapes(self._pool, self._problem, self._validator, self._rules)

    def _round(self, seeds: range) -> list[Candidate]:
        drawn = self._valid(self._drawn(seeds[::2]))
        short = [each.input for each in drawn if len(each.input) <= MAX_SEED_LENGTH]
        known = self._known[:MAX_SEED_CASES]
        # The problem's own cases were chosen with thought, so they are half of the parents.
        parents = [*known * max(1, len(short) // max(1, len(known))), *short]
        if not (values := [each for each in map(self._as_values, parents) if isinstance(each, list)]):
            return drawn
        signature = self._problem.signature
        mutator = Mutator(values, self._solution, bool(signature and "any" in signature.type_names()))
        mutated = (
            self._candidate(mutator.mutated(s), "mutation", s) for s in (seeds[1::2] if drawn else seeds)
        )
        return drawn + self._valid(mutated)

    def _drawn(self, seeds: range) -> Iterator[Candidate]:
        for seed in seeds:
            with suppress(DeadEnd):
                if self._rules:
                    size = SMALL_SIZES[seed // 2 % len(SMALL_SIZES)]
                    yield self._candidate(Drawing(self._rules, seed, size).arguments(), "random", seed)

    def _large(self, style: str) -> Iterator[Candidate]:
        tried: set[int] = set()
        for size in LARGE_SIZES:
            with suppress(DeadEnd):
                if self._rules:
                    arguments = Drawing(self._rules, size, size, style, is_large=True).arguments()
                    candidate = self._candidate(arguments, "large", size)
                    # Where the rules allow less than the size, it would be much the same input again.
                    if (
                        len(candidate.input) <= MAX_LARGE_LENGTH
                        and len(candidate.input).bit_length() not in tried
                    ):
                        found = self._valid([candidate])
                        tried.update(len(each.input).bit_length() for each in found)
                        yield from found

    def _valid(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        return valid(self._pool, self._problem, self._validator, candidates, self._rejections)

    def _as_values(self, given: str) -> Any:
        if self._problem.signature:
            return values_in(given)
        return [rows_of(given)]

    def _candidate(self, values: list[Any], generator: str, seed: int) -> Candidate:
        if self._problem.signature:
            text = json.dumps(values, ensure_ascii=False, separators=(",", ":"))
            text = text.encode(errors="backslashreplace").decode()
        else:
            text = text_of(values[0])
        return Candidate(text, Provenance(self.name, VERSION, generator, seed))


def grown_shapes(
    pool: Pool, problem: Problem, validator: Validator | None, rules: Rules | None = None
) -> Iterable[Sequence[Shape]]:
    """Without a validator it guesses, which will not do for a case that can take a verdict away."""

    def check(text: str, style: str, size: int) -> Candidate | None:
        candidate = _grown(text, style, size)
        is_valid = not validator or valid(pool, problem, validator, [candidate], Rejections())
        return candidate if is_valid else None

    return Shapes(problem, rules, check, is_guessing=not validator).kinds()


def _grown(text: str, style: str, size: int) -> Candidate:
    return Candidate(text, Provenance(NAME, VERSION, style, size))


def _drawable(rules: Rules) -> Rules:
    """Raises `CannotGenerate` if some part of the input has no stated range."""
    for seed in range(20):
        try:
            Drawing(rules, seed, size=5).arguments()
        except DeadEnd:
            continue
        except NotUnderstood:
            break
        return rules
    raise CannotGenerate("cannot tell which inputs are valid: no input was found that keeps its constraints")
