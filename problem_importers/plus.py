"""The rows of HumanEval+ and MBPP+: many argument lists, a contract on them, and no answers."""

import ast
import re
import textwrap
from dataclasses import replace
from itertools import repeat
from typing import Any

from pydantic import field_validator

from judge_executors.problem import Case, Limits, Problem
from judge_executors.runtime.python_values import arguments_to_json, typed_answer_to_json
from judge_executors.signature import Function, Parameter, Signature
from problem_importers import python_code
from problem_importers.findings import Unanswered
from problem_importers.mbpp_arguments import restored_arguments
from problem_importers.plus_oracles import checker_for
from problem_importers.plus_scripts import suite_in
from problem_importers.records import Named

CONTRACT_MARK = re.compile(r"# \$_CONTRACT_\$.*")
DEFAULT_TOLERANCE = 1e-6
MEMORY_KB = 4 * 1024 * 1024
# EvalPlus allows a call 4 s, or four times what the reference takes. Only two references take over 1 s.
CALL_SECONDS = 4
SLOW_CALL_SECONDS = {"sum_average": 12, "combinations_colors": 14}
SCRIPT_LIMITS = Limits(cpu_seconds=25, memory_kb=MEMORY_KB)  # for all calls


class Record(Named):
    base_input: list[list[Any]] | None = None  # None in a row of the plain data set
    plus_input: list[list[Any]] = []
    atol: float = 0
    contract: str = ""
    assertion: str = ""  # MBPP+ only

    @field_validator("plus_input", mode="before")
    @classmethod
    def _none_as_list(cls, value: Any) -> Any:
        return [] if value == {} else value


def unanswered(problem: Problem, record: Record, entry_point: str) -> Unanswered:
    """Completes a problem that has its statement and reference."""
    if not problem.references:
        raise ValueError("it has neither answers nor a solution that could give them")
    source = problem.references[0].source
    module = python_code.parse(source, "its solution")
    function = python_code.definition(module, entry_point)
    base, extra = (
        [arguments_to_json(restored_arguments(record.task_id, each)) for each in inputs]
        for inputs in (record.base_input or (), record.plus_input)
    )
    problem = _with_calls(problem, function, tuple(map(Case, dict.fromkeys(base + extra))), record.atol)
    validator = _validator(record.contract, function, module, source)
    return Unanswered(replace(problem, validator=validator, base_case_count=len(set(base))))


def from_script(problem: Problem, script: str, entry_point: str) -> Problem | Unanswered:
    """For a script problem from the hub: the function problem that the release file gives, if it is one."""
    if "inputs = [" not in script:
        return problem
    suite = suite_in(script)
    if not suite or not problem.references:
        return replace(problem, limits=SCRIPT_LIMITS)
    if suite.answers is not None and len(suite.inputs) != len(suite.answers):
        raise ValueError(f"it has {len(suite.inputs)} inputs and {len(suite.answers)} answers")
    module = python_code.parse(problem.references[0].source, "its solution")
    function = python_code.definition(
        module, entry_point if suite.function_name == "candidate" else suite.function_name
    )
    try:
        outputs = repeat("") if suite.answers is None else map(typed_answer_to_json, suite.answers)
        answers = dict(zip(map(arguments_to_json, suite.inputs), outputs, strict=False))
    except TypeError as error:
        raise ValueError(f"its tests cannot be stored: {error}") from None
    cases = tuple(Case(*pair) for pair in answers.items())
    problem = _with_calls(replace(problem, script=None), function, cases, suite.tolerance)
    return Unanswered(problem) if suite.answers is None else problem


def _with_calls(problem: Problem, function: ast.FunctionDef, cases: tuple[Case, ...], atol: float) -> Problem:
    if not cases:
        raise ValueError("it has no tests")
    parameters = tuple(
        Parameter(each.arg, "any") for each in (*function.args.posonlyargs, *function.args.args)
    )
    return replace(
        problem,
        kind="function",
        signature=Signature(Function(function.name, parameters, "any")),
        cases=cases,
        checker=checker_for(function.name, atol or DEFAULT_TOLERANCE),
        harness="evalplus",
        limits=Limits(SLOW_CALL_SECONDS.get(function.name, CALL_SECONDS), MEMORY_KB),
    )


def _validator(contract: str, function: ast.FunctionDef, module: ast.Module, source: str) -> str:
    body = textwrap.dedent(CONTRACT_MARK.sub("", python_code.with_unix_lines(contract)))
    lines = [f"    {line.rstrip()}\n" for line in body.split("\n") if line.strip()]
    if not lines:
        return ""
    # A contract is written as the start of the function's body, so it may use the code around that.
    around = python_code.source_of((each for each in module.body if each is not function), source)
    return f"{around}\n\ndef validate({ast.unparse(function.args)}):\n{''.join(lines)}".lstrip()
