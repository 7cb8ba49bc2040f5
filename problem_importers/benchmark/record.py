"""One problem of a benchmark of one's own. Its JSON Schema comes from these types."""

import datetime
import json
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from judge_executors.languages import find_language
from judge_executors.problem import Case, Checker, Limits, Problem, Reference, Script
from judge_executors.signature import Function, Parameter, Signature, fits
from judge_executors.validation import validate_problem
from problem_importers import python_code
from problem_importers.functions import case_of
from problem_importers.records import Named
from problem_importers.review import reviewed


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)  # a misspelt key must not pass in silence


class Test(_Strict):
    input: Any = Field(description="A program's standard input, or the list of a function's arguments.")
    output: Any = Field(description="What the program prints, or what the function returns.")


class Solution(_Strict):
    language: Annotated[str, AfterValidator(lambda spelling: find_language(spelling).name)] = "python"
    source: str


class Record(Named, _Strict):
    """A problem of a CodeArena benchmark: one line of its JSON Lines file."""

    statement: str = Field(min_length=1, description="Markdown.")
    tests: list[Test] = Field([], description="Hidden inputs with their answers.")
    examples: list[Test] = Field([], description="Tests that are public. Show them in the statement too.")
    asserts: list[str] = Field([], description="In place of tests: Python statements that call `function`.")
    function: str = Field(
        "", description="The name of the function to write. Without it, a program is wanted."
    )
    parameters: dict[str, str] = Field({}, description="The function's, in order, each with its type.")
    returns: str = Field("any", description="The type of its answer.")
    starter_code: str = Field("", description="Python, which a `completion` continues.")
    solutions: list[Solution] = Field([], description="Right ones, for `--verify` and `testgen`.")
    tolerance: float = Field(0, ge=0, lt=1, description="The error that a real number may have.")
    any_order: bool = Field(False, description="Whether a function's list may come in any order.")
    time_limit_seconds: float = Limits().cpu_seconds
    memory_limit_mb: int = Limits().memory_kb // 1024
    title: str = ""
    difficulty: str = ""
    tags: list[str] = []
    date: datetime.date | None = Field(None, description="When it was first published.")
    points: float = 5
    url: str = ""


def problem_of(record: Record) -> Problem:
    """Raises ValueError, with what is wrong."""
    tests = [*record.examples, *record.tests]
    if bool(tests) == bool(record.asserts):
        raise ValueError('give either "tests" or "asserts"')
    if not record.function and (record.asserts or record.parameters or record.any_order):
        raise ValueError('"asserts", "parameters" and "any_order" need a "function"')
    fields: dict[str, Any] = {"starter_code": record.starter_code}
    fields |= (
        _script(record) if record.asserts else (_function if record.function else _program)(record, tests)
    )
    problem = Problem(
        **record.model_dump(include={"task_id", "statement", "title", "difficulty", "date", "points", "url"}),
        **fields,
        tags=tuple(record.tags),
        references=tuple(Reference(each.language, each.source) for each in record.solutions),
        limits=Limits(record.time_limit_seconds, record.memory_limit_mb * 1024),
        example_count=len(record.examples),
    )
    validate_problem(problem)
    return reviewed(problem)


def _program(record: Record, tests: list[Test]) -> dict[str, Any]:
    for number, test in enumerate(tests, 1):
        if not (isinstance(test.input, str) and isinstance(test.output, str)):
            raise ValueError(
                f'{_name(record, number)} must be text, in quotes. For a function, give "function"'
            )
    options = {"tolerance": record.tolerance} if record.tolerance else {}
    return {
        "cases": tuple(Case(test.input, test.output) for test in tests),
        "checker": Checker("tokens", options),
    }


def _function(record: Record, tests: list[Test]) -> dict[str, Any]:
    parameters = tuple(Parameter(*each) for each in record.parameters.items())
    signature = Signature(Function(record.function, parameters, record.returns))
    types = [*record.parameters.values(), record.returns]
    for number, test in enumerate(tests, 1):
        if not isinstance(test.input, list) or len(test.input) != len(parameters):
            raise ValueError(
                f'the "input" of {_name(record, number)} must be a list with a value for each of the '
                f'{len(parameters)} "parameters"'
            )
        for type_, value in zip(types, [*test.input, test.output], strict=True):
            if not fits(type_, value):
                raise ValueError(f"in {_name(record, number)}, {json.dumps(value):.60} is no {type_}")
    options = {"tolerance": record.tolerance, "any_order": int(record.any_order)}
    return {
        "kind": "function",
        "signature": signature,
        "cases": tuple(case_of(test.input, test.output) for test in tests),
        "checker": Checker("values", {name: value for name, value in options.items() if value}),
        "starter_code": record.starter_code or _header(record),
    }


def _script(record: Record) -> dict[str, Any]:
    Function(record.function)  # checks the name
    for number, statement in enumerate(record.asserts, 1):
        if record.function not in python_code.names_in(python_code.parse(statement, f"assert {number}")):
            raise ValueError(f"assert {number} does not call {record.function}")
    return {
        "kind": "script",
        "script": Script(record.function),
        "cases": tuple(map(Case, record.asserts)),
        "starter_code": record.starter_code or (_header(record) if record.parameters else ""),
    }


def _header(record: Record) -> str:
    return f"def {record.function}({', '.join(record.parameters)}):\n"


def _name(record: Record, number: int) -> str:
    examples = len(record.examples)
    return f"example {number}" if number <= examples else f"test {number - examples}"
