"""The inputs of a script problem, read from its asserts."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from judge_executors.case_texts import texts_of
from judge_executors.problem import Case, Problem
from judge_executors.python_source import parse
from judge_executors.runtime.python_values import arguments_to_json
from judge_executors.signature import Function, Parameter, Signature
from judge_executors.workloads import as_function_problem
from testgen.errors import CannotGenerate


def calls_of(problem: Problem) -> Problem:
    """A function problem whose cases have no outputs.

    An assert that does more than compare, such as with `sorted` around the call, may allow several answers.
    """
    assert problem.script
    calls = list(_arguments(problem))
    if not calls or not problem.script.entry_point.isascii():
        raise CannotGenerate("none of its tests just compares the answer to a call with plain values")
    parameters = tuple(Parameter(f"argument_{n}", "any") for n in range(1, len(calls[0]) + 1))
    return replace(
        as_function_problem(problem),
        signature=Signature(Function(problem.script.entry_point, parameters, "any")),
        cases=tuple(Case(arguments_to_json(each)) for each in calls if len(each) == len(parameters)),
        example_count=len(calls),
    )


def _arguments(problem: Problem) -> Iterator[list[object]]:
    for case in (*problem.cases, *problem.stated_examples):
        with suppress(ValueError, TypeError, RecursionError):
            match parse(texts_of(problem, case).input, "a test").body:
                case [ast.Expr(ast.Call(ast.Name(), arguments, []))]:
                    values = list(map(ast.literal_eval, arguments))
                    arguments_to_json(values)  # it raises for such as `...`
                    yield values
