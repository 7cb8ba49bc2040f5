"""Validators, generators and solutions from a model. Each is tried, and goes back with its fault."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from judge_executors.pool import Pool
from judge_executors.problem import Limits, Problem, Provenance, Reference
from judge_executors.results import Verdict
from testgen import prompts
from testgen.candidates import (
    Candidate,
    Rejections,
    Shape,
    Validator,
    examples_of,
    has_size,
    own_validator,
    refused_example,
    states_limits,
    valid,
    values_in,
)
from testgen.errors import CannotGenerate, Fault
from testgen.mutants import Mutant
from testgen.offline import grown_shapes
from testgen.oracles import Solution
from testgen.runner import call_each, error_of, judged

Made = TypeVar("Made")

REPAIRS = 2
GENERATORS = ("small", "edge", "large")
SEEDS = {"small": 120, "edge": 40, "large": 3, "aimed": 60}
SIZED_SEEDS, TRIAL_SIZES = 3, (4, 8, 32)
GENERATOR_LIMITS = Limits(cpu_seconds=5)
MAX_INPUT_LENGTH = 3 << 20
MIN_VALID_SHARE = 0.5
EFFICIENT_SOLUTIONS = 2
WANTED = {
    "validate": "validator",
    "small": "generators",
    "aimed": "generator",
    "sized": "generator",
    "check": "checker",
}

# Seeding `random` as well makes a generator repeatable that forgot its own `Random`.
CALLER = """
def _generate(name, seed, *size):
    import random
    from python_values import arguments_to_json
    random.seed(seed)
    if name not in globals():
        raise NameError(f"the code does not define {{name}}")
    made = globals()[name](seed, *size)
    if {is_sole}:
        made = [list(made) if isinstance(made, tuple) and len(made) == 1 else made]
    if not isinstance(made, {kind}):
        raise TypeError(f"it returned a {{type(made).__name__}}")
    text = made if isinstance(made, str) else arguments_to_json(list(made))
    if len(text.encode()) > {max_length}:
        raise ValueError(f"its input has {{len(text):,}} characters, which is too much output")
    return text
"""


@dataclass(frozen=True)
class Model:
    name: str
    # From a prompt, and the names that the code must define, to the reply's code, or nothing.
    ask: Callable[[str, Sequence[str]], str]


class ModelInputs:
    def __init__(self, pool: Pool, problem: Problem, model: Model, rejections: Rejections) -> None:
        self.name, self.keeps_stated_limits = model.name, states_limits(problem)
        self._pool, self._problem, self._model, self._rejections = pool, problem, model, rejections
        self._made: dict[str, list[Candidate]] = {}  # by the generators' names
        if own := own_validator(problem):
            if fault := refused_example(pool, problem, own):
                raise CannotGenerate(f"its own validator {fault}")
            self._validator = own
        else:
            self._validator = repaired(model, prompts.validator(problem), ["validate"], self._tried_validator)

    def small(self) -> list[Candidate]:
        """Without usable `edge` or `large`, the small inputs are still worth having."""
        made = self._made

        def tried(code: str) -> None:
            faults = []
            for name in (name for name in GENERATORS if name not in made):
                try:
                    made[name] = self._generated(code, name)
                except Fault as fault:
                    faults.append(fault)
            if faults:
                raise faults[0]

        try:
            repaired(self._model, prompts.generators(self._problem), GENERATORS, tried)
        except CannotGenerate:
            if "small" not in made:
                raise
        return [*made.get("edge", ()), *made["small"]]

    def aimed(self, source: str, survivors: Sequence[Mutant]) -> list[Candidate]:
        prompt = prompts.aimed(self._problem, source, survivors)
        try:
            return repaired(self._model, prompt, ["aimed"], partial(self._generated, name="aimed"))
        except CannotGenerate:  # the inputs that there are stay good
            return []

    def large(self) -> Iterable[Iterable[Candidate]]:
        return ([candidate] for candidate in self._made.get("large", ()))

    def shapes(self) -> Iterator[Sequence[Shape]]:
        with suppress(CannotGenerate):
            code = repaired(self._model, prompts.sized(self._problem), ["sized"], self._tried_sized)
            yield [partial(self._sized, code, seed) for seed in range(SIZED_SEEDS)]
        yield from grown_shapes(self._pool, self._problem, self._validator)

    def _tried_sized(self, code: str) -> str:
        own, inputs = Rejections(), [self._inputs_from(code, "sized", [0], size)[0] for size in TRIAL_SIZES]
        if len(set(inputs)) == 1:
            raise Fault("`sized` ignores its size: every size gave the same input")
        candidates = (Candidate(text, Provenance(self.name, prompts.VERSION, "sized", 0)) for text in inputs)
        if not valid(self._pool, self._problem, self._validator, candidates, own):
            raise Fault(f"the inputs of `sized` are invalid, such as {own.examples['invalid'][0]}")
        return code

    def _sized(self, code: str, seed: int, size: int) -> Candidate | None:
        try:
            [text] = self._inputs_from(code, "sized", [seed], size)
        except Fault:
            return None
        if not has_size(text, size):  # it may have kept to a limit by itself
            return None
        candidate = Candidate(text, Provenance(self.name, prompts.VERSION, "sized", seed))
        return next(iter(valid(self._pool, self._problem, self._validator, [candidate], Rejections())), None)

    def _tried_validator(self, code: str) -> Validator:
        validator = Validator(code)
        if fault := refused_example(self._pool, self._problem, validator):
            raise Fault(f"it {fault}")
        nonsense = ["", "? ? ?\n"]
        if self._problem.signature:
            count = len(values_in(examples_of(self._problem)[0].input) or ())
            nonsense = [json.dumps([value] * count) for value in (None, {"?": None})]
        if not any(validator.faults(self._pool, self._problem, nonsense)):
            raise Fault(f"it accepts anything, even {nonsense[-1]!r}")
        return validator

    def _generated(self, code: str, name: str) -> list[Candidate]:
        seeds = range(SEEDS[name])
        inputs = self._inputs_from(code, name, seeds)
        if self._inputs_from(code, name, seeds) != inputs:
            raise Fault(f"`{name}` ignores its seed: the same seed gave two different inputs")
        if name == "small" and len(set(inputs)) == 1:  # there may be just one largest input, or one edge
            raise Fault(f"`{name}` ignores its seed: every seed gave the same input")
        traced = (Provenance(self.name, prompts.VERSION, name, seed) for seed in seeds)
        candidates = list(map(Candidate, inputs, traced))
        own = Rejections()
        kept = valid(self._pool, self._problem, self._validator, candidates, own)
        self._rejections.counts += own.counts
        if len(kept) < MIN_VALID_SHARE * len(set(inputs)):
            raise Fault(f"most inputs of `{name}` are invalid, such as {own.examples['invalid'][0]}")
        return kept

    def _inputs_from(self, code: str, name: str, seeds: Sequence[int], *size: int) -> list[str]:
        signature = self._problem.signature
        kind = "(list, tuple)" if signature else "str"
        is_sole = bool(signature and not signature.is_design and len(signature.function.parameters) == 1)
        source = code + "\n" + CALLER.format(kind=kind, is_sole=is_sole, max_length=MAX_INPUT_LENGTH)
        calls = [json.dumps([name, seed, *size]) for seed in seeds]
        results = call_each(self._pool, source, "_generate", calls, GENERATOR_LIMITS, launches=1)
        inputs = []
        for seed, result in zip(seeds, results, strict=True):
            text = values_in(result.output)
            if result.verdict is not Verdict.AC or not isinstance(text, str):
                raise Fault(f"`{name}({seed})` failed: {error_of(result)}")
            if self._problem.signature and "\n" in text:  # it would end the driver's line
                raise Fault(f"`{name}({seed})` did not return a list of arguments")
            inputs.append(text if self._problem.signature else text.removesuffix("\n") + "\n")
        # A sole argument may come bare, as it was taken so far, or in a list of arguments, as was asked.
        is_listed = is_sole and all(map(_is_list_of_one, inputs))
        return [text[1:-1] for text in inputs] if is_listed else inputs


def _is_list_of_one(arguments: str) -> bool:
    match values_in(arguments):
        case [[_]]:
            return True
    return False


def sampled_solutions(pool: Pool, problem: Problem, model: Model) -> tuple[Solution, ...]:
    """Efficient ones and a brute force, each asked for on its own."""
    entry_point = problem.signature.function.name if problem.signature else ""

    def sampled(number: int, is_brute_force: bool) -> Solution:
        def tried(code: str) -> Solution:
            result = judged(pool, problem, Reference("python", code))
            verdicts = {case.verdict for case in result.cases} - {Verdict.AC, Verdict.SC}
            is_only_slow = is_brute_force and result.passed and verdicts == {Verdict.TLE}
            if result.verdict is not Verdict.AC and not is_only_slow:
                raise Fault(f"it gets {result.verdict} after {result.passed} tests. {result.message[-300:]}")
            name = f"{model.name} {'brute force' if is_brute_force else f'solution {number}'}"
            return Solution(name, Reference("python", code), is_brute_force)

        return repaired(model, prompts.solution(problem, number, is_brute_force), [entry_point], tried)

    brute_force = sampled(0, is_brute_force=True)
    efficient = {}
    for number in range(1, EFFICIENT_SOLUTIONS + 1):
        with suppress(CannotGenerate):
            solution = sampled(number, is_brute_force=False)
            efficient[solution.code] = solution
    efficient.pop(brute_force.code, None)
    if not efficient:
        raise CannotGenerate(
            "it has no reference, and the model wrote no second solution that passes its tests"
        )
    return (*efficient.values(), brute_force)


def repaired(model: Model, prompt: str, names: Sequence[str], tried: Callable[[str], Made]) -> Made:
    asked = prompt
    for number in range(1, REPAIRS + 2):
        code = model.ask(asked, names)
        try:
            if not code.strip():
                raise Fault("the reply has no code")
            return tried(code)
        except Fault as fault:
            last = str(fault).strip()
            asked = prompts.repair(prompt, code, last, number)
    wanted = WANTED.get(names[0], "solution")
    raise CannotGenerate(f"the model wrote no usable {wanted} in {REPAIRS + 1} tries. The last fault: {last}")
