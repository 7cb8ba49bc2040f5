"""Inputs that may become cases, and the checks on them that need no solution."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from judge_executors.pool import Pool
from judge_executors.problem import Case, Limits, Problem, Provenance
from judge_executors.results import Verdict
from judge_executors.signature import Parameter, fits
from testgen.mutants import Mutant
from testgen.runner import call_each, error_of, refusals

Reason = Literal["duplicate", "invalid", "costly", "unanswered", "disagreement"]

LIMITS = Limits(cpu_seconds=5)
MAX_SHOWN = 3
MAX_SHOWN_LENGTH = 200
CONSTRAINTS = re.compile(r"(?im)^\W*constraints\W*$")
UPPER_BOUND = re.compile(r"(?i)(?:<=?|≤|\\le(?:q|qslant)?|at most|up to|exceed|more than)[ $]*\d")


@dataclass(frozen=True)
class Candidate:
    input: str
    provenance: Provenance


Shape = Callable[[int], Candidate | None]  # gives a valid input of a size, if there is one


@dataclass
class Rejections:
    counts: Counter[Reason] = field(default_factory=Counter)
    examples: dict[Reason, list[str]] = field(default_factory=dict)

    def add(self, reason: Reason, given: str, detail: str = "") -> None:
        self.counts[reason] += 1
        if detail and len(shown := self.examples.setdefault(reason, [])) < MAX_SHOWN:
            shown.append(f"on {shortened(given)!r}: {detail}")


class Inputs(Protocol):
    """Where inputs come from. Each method gives only valid ones."""

    name: str
    keeps_stated_limits: bool  # else a right solution may be too slow for them

    def small(self) -> list[Candidate]: ...

    def aimed(self, source: str, survivors: Sequence[Mutant]) -> list[Candidate]:
        """More small ones, for the mutants of the source that no input has killed."""

    def large(self) -> Iterable[Iterable[Candidate]]:
        """Groups of alternatives, the best first. One of each group is kept."""

    def shapes(self) -> Iterable[Sequence[Shape]]:
        """Kinds of shapes for workloads, the best first. Only one kind is used."""


@dataclass(frozen=True)
class Validator:
    # Python that defines `validate`, which raises or returns False for an invalid input. Without it, the
    # problem's input validators decide.
    source: str
    parameters: tuple[Parameter, ...] = ()  # where it wants nodes, and not their JSON

    def faults(self, pool: Pool, problem: Problem, inputs: Sequence[str]) -> list[str]:
        """Why each input is invalid, or nothing."""
        if not self.source:
            return refusals(pool, problem, inputs)
        arguments = inputs if problem.signature else [json.dumps([text]) for text in inputs]
        source = f"{self.source}\ndef _is_valid(*given):\n    return validate(*given) is not False\n"
        results = call_each(pool, source, "_is_valid", arguments, LIMITS, self.parameters)
        return [
            error_of(each)
            if each.verdict is not Verdict.AC
            else ""
            if each.output == "true"
            else "it is refused"
            for each in results
        ]


def own_validator(problem: Problem) -> Validator | None:
    signature = problem.signature
    parameters = signature.function.parameters if signature and not signature.is_design else ()
    return Validator(problem.validator, parameters) if problem.validator or problem.input_validators else None


def states_limits(problem: Problem) -> bool:
    """In a list of constraints, or for a whole program anywhere, as contests do."""
    has_place = problem.kind == "stdio" or CONSTRAINTS.search(problem.statement)
    return bool(has_place and UPPER_BOUND.search(problem.statement))


def examples_of(problem: Problem) -> tuple[Case, ...]:
    """The statement's examples. Where they are not marked, the first case stands in."""
    return problem.cases[: problem.example_count or 1]


def refused_example(pool: Pool, problem: Problem, validator: Validator) -> str:
    inputs = [case.input for case in examples_of(problem)]
    faults = zip(inputs, validator.faults(pool, problem, inputs), strict=True)
    return next(
        (f"refuses the example {shortened(given)!r}: {fault}" for given, fault in faults if fault), ""
    )


def valid(
    pool: Pool,
    problem: Problem,
    validator: Validator,
    candidates: Iterable[Candidate],
    rejections: Rejections,
) -> list[Candidate]:
    typed: dict[str, Candidate] = {}
    for candidate in candidates:
        if candidate.input in typed:
            rejections.add("duplicate", candidate.input)
        elif _fits_signature(problem, candidate.input):
            typed[candidate.input] = candidate
        else:
            rejections.add("invalid", candidate.input, "it does not fit the signature")
    for given, fault in zip(list(typed), validator.faults(pool, problem, list(typed)), strict=True):
        if fault:
            rejections.add("invalid", given, fault)
            del typed[given]
    return list(typed.values())


def has_size(given: str, size: int) -> bool:
    """Roughly: it is long enough for so many items, or has a number of enough digits."""
    return 2 * len(given) >= size or bool(re.search(rf"\d{{{len(str(size // 2))}}}", given))


def values_in(text: str) -> Any:
    """None for what is not JSON, is nested too deeply, or has a number too long for Python to read."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def shortened(text: str, length: int = MAX_SHOWN_LENGTH) -> str:
    return text if len(text) <= length else f"{text[:length]}... ({len(text):,} characters)"


def _fits_signature(problem: Problem, given: str) -> bool:
    if not (signature := problem.signature):
        return True
    values = values_in(given)
    if not signature.is_design:
        return _fit(signature.function.parameters, values)
    match values:
        case [[signature.function.name, *names], [first, *rest]] if len(names) == len(rest):
            methods = {method.name: method.parameters for method in signature.methods}
            calls = zip(map(str, names), rest, strict=True)
            are_known = all(name in methods and _fit(methods[name], each) for name, each in calls)
            return are_known and _fit(signature.function.parameters, first)
    return False


def _fit(parameters: Sequence[Parameter], values: Any) -> bool:
    if not isinstance(values, list) or len(values) != len(parameters):
        return False
    pairs = zip(parameters, values, strict=True)
    return all(
        fits(each.type, value) and (each.type != "TreeNode" or _is_tree(value)) for each, value in pairs
    )


def _is_tree(values: list[int | None]) -> bool:
    """Every value has a parent, and no null is left over at the end."""
    places = 1
    for value in values:
        if not places:
            return False
        places += -1 if value is None else 1
    return not values or values[-1] is not None
