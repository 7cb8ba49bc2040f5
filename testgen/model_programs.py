"""Validators, generators and solutions from a model. Each is tried, and goes back with its fault."""

import json
from collections.abc import Callable, Iterable, Sequence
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
    Validator,
    examples_of,
    own_validator,
    refused_example,
    valid,
    values_in,
)
from testgen.errors import CannotGenerate
from testgen.mutants import Mutant
from testgen.oracles import Solution
from testgen.runner import call_each, error_of, judged

Made = TypeVar("Made")

REPAIRS = 2
SEEDS = {"small": 120, "edge": 40, "large": 3, "aimed": 60}
GENERATOR_LIMITS = Limits(cpu_seconds=5)
MAX_INPUT_LENGTH = 3 << 20
MIN_VALID_SHARE = 0.5
EFFICIENT_SOLUTIONS = 2

# Seeding `random` as well makes a generator repeatable that forgot its own `Random`.
CALLER = """
def _generate(name, seed):
    import random
    from python_values import arguments_to_json
    random.seed(seed)
    made = globals()[name](seed)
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
    # From a prompt, and the name that the code must define (if any), to the reply's code, or nothing.
    ask: Callable[[str, str], str]


class _Fault(Exception):
    """What is wrong with a model's code."""


class ModelInputs:
    def __init__(self, pool: Pool, problem: Problem, model: Model, rejections: Rejections) -> None:
        self.name = model.name
        self._pool, self._problem, self._model, self._rejections = pool, problem, model, rejections
        if own := own_validator(problem):
            if fault := refused_example(pool, problem, own):
                raise CannotGenerate(f"its own validator {fault}")
            self._validator = own
        else:
            self._validator = _repaired(model, prompts.validator(problem), "validate", self._tried_validator)
        self._made = _repaired(model, prompts.generators(problem), "small", self._tried_generators)

    def small(self) -> list[Candidate]:
        return [*self._made["edge"], *self._made["small"]]

    def aimed(self, source: str, survivors: Sequence[Mutant]) -> list[Candidate]:
        prompt = prompts.aimed(self._problem, source, survivors)
        try:
            return _repaired(self._model, prompt, "aimed", partial(self._generated, name="aimed"))
        except CannotGenerate:  # the inputs that there are stay good
            return []

    def large(self) -> Iterable[Iterable[Candidate]]:
        return ([candidate] for candidate in self._made["large"])

    def _tried_validator(self, code: str) -> Validator:
        validator = Validator(code)
        if fault := refused_example(self._pool, self._problem, validator):
            raise _Fault(f"it {fault}")
        nonsense = ["", "? ? ?\n"]
        if self._problem.signature:
            count = len(values_in(examples_of(self._problem)[0].input) or ())
            nonsense = [json.dumps([value] * count) for value in (None, {"?": None})]
        if not any(validator.faults(self._pool, self._problem, nonsense)):
            raise _Fault(f"it accepts anything, even {nonsense[-1]!r}")
        return validator

    def _tried_generators(self, code: str) -> dict[str, list[Candidate]]:
        return {name: self._generated(code, name) for name in ("small", "edge", "large")}

    def _generated(self, code: str, name: str) -> list[Candidate]:
        seeds = range(SEEDS[name])
        inputs = self._inputs_from(code, name, seeds)
        if self._inputs_from(code, name, seeds[1:2]) != inputs[1:2]:
            raise _Fault(f"`{name}` ignores its seed: the same seed gave two different inputs")
        if name == "small" and len(set(inputs)) == 1:  # there may be just one largest input, or one edge
            raise _Fault(f"`{name}` ignores its seed: every seed gave the same input")
        traced = (Provenance(self.name, prompts.VERSION, name, seed) for seed in seeds)
        candidates = list(map(Candidate, inputs, traced))
        own = Rejections()
        kept = valid(self._pool, self._problem, self._validator, candidates, own)
        self._rejections.counts += own.counts
        if len(kept) < MIN_VALID_SHARE * len(set(inputs)):
            raise _Fault(f"most inputs of `{name}` are invalid, such as {own.examples['invalid'][0]}")
        return kept

    def _inputs_from(self, code: str, name: str, seeds: Sequence[int]) -> list[str]:
        kind = "(list, tuple)" if self._problem.signature else "str"
        source = code + "\n" + CALLER.format(kind=kind, max_length=MAX_INPUT_LENGTH)
        calls = [json.dumps([name, seed]) for seed in seeds]
        results = call_each(self._pool, source, "_generate", calls, GENERATOR_LIMITS, launches=1)
        inputs = []
        for seed, result in zip(seeds, results, strict=True):
            text = values_in(result.output)
            if result.verdict is not Verdict.AC or not isinstance(text, str):
                raise _Fault(f"`{name}({seed})` failed: {error_of(result)}")
            if self._problem.signature and "\n" in text:  # it would end the driver's line
                raise _Fault(f"`{name}({seed})` did not return a list of arguments")
            inputs.append(text if self._problem.signature else text.removesuffix("\n") + "\n")
        return inputs


def sampled_solutions(pool: Pool, problem: Problem, model: Model) -> tuple[Solution, ...]:
    """Efficient ones and a brute force, each asked for on its own."""
    entry_point = problem.signature.function.name if problem.signature else ""

    def sampled(number: int, is_brute_force: bool) -> Solution:
        def tried(code: str) -> Solution:
            result = judged(pool, problem, Reference("python", code))
            verdicts = {case.verdict for case in result.cases} - {Verdict.AC, Verdict.SC}
            is_only_slow = is_brute_force and result.passed and verdicts == {Verdict.TLE}
            if result.verdict is not Verdict.AC and not is_only_slow:
                raise _Fault(f"it gets {result.verdict} after {result.passed} tests. {result.message[-300:]}")
            name = f"{model.name} {'brute force' if is_brute_force else f'solution {number}'}"
            return Solution(name, Reference("python", code), is_brute_force)

        return _repaired(model, prompts.solution(problem, number, is_brute_force), entry_point, tried)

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


def _repaired(model: Model, prompt: str, name: str, tried: Callable[[str], Made]) -> Made:
    asked = prompt
    for number in range(1, REPAIRS + 2):
        code = model.ask(asked, name)
        try:
            if not code.strip():
                raise _Fault("the reply has no code")
            return tried(code)
        except _Fault as fault:
            last = str(fault).strip()
            asked = prompts.repair(prompt, code, last, number)
    wanted = {"validate": "validator", "small": "generators", "aimed": "generator"}.get(name, "solution")
    raise CannotGenerate(f"the model wrote no usable {wanted} in {REPAIRS + 1} tries. The last fault: {last}")
