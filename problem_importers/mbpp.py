"""MBPP (Austin et al., 2021), whole or sanitized, and MBPP+ (Liu et al., 2023)."""

import ast
import builtins
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import AliasChoices, Field, model_validator

from judge_executors.problem import Case, Limits, Problem, Reference, Script
from problem_importers import plus, python_code
from problem_importers.findings import Finding
from problem_importers.records import findings_in
from problem_importers.rows import read_rows_or_skip

LIMITS = Limits(cpu_seconds=20)  # the data set states none, and some of its own solutions take seconds


class Record(plus.Record):
    text: str = Field(validation_alias=AliasChoices("text", "prompt"))
    code: str = Field("", validation_alias=AliasChoices("code", "canonical_solution"))
    entry_point: str = ""
    test_list: list[str] = []
    test_imports: list[str] = []
    test_setup_code: str = ""
    test: str = ""  # MBPP+ on the Hugging Face hub: one script with all inputs and their answers

    @model_validator(mode="after")
    def _is_mbpp(self) -> "Record":
        is_plus = self.base_input is not None and not self.test  # HumanEval+ has both
        if "test_list" not in self.model_fields_set and not is_plus:
            raise ValueError('it has no "test_list"')
        return self


def read(path: Path) -> Iterator[Finding]:
    return findings_in(read_rows_or_skip(path), Record, "an MBPP problem", _problem)


def _problem(record: Record) -> Finding:
    code = python_code.with_unix_lines(record.code)
    references = (Reference("python", code),) if code.strip() else ()
    if record.base_input is None:
        return _script_problem(record, code, references)
    # The prompt is a docstring: the task, then an assert.
    task, word, example = record.text.strip().strip('"').partition("\nassert ")
    statement = _statement(task, word + example)
    problem = Problem(
        record.task_id,
        statement,
        (),
        title=record.entry_point,
        starter_code=record.text,
        references=references,
    )
    return plus.unanswered(problem, record, record.entry_point)


def _script_problem(record: Record, code: str, references: tuple[Reference, ...]) -> Finding:
    asserts = [python_code.with_unix_lines(test).strip() for test in record.test_list if test.strip()]
    if not asserts:
        raise ValueError("it has no tests")
    tests = python_code.parse("\n".join(asserts), "a test")
    try:
        solution = python_code.parse(code, "its solution")
    except ValueError:  # the tests can be run all the same
        solution = ast.Module([], [])
    entry_point = record.entry_point or _entry_point(tests, solution)
    imports = python_code.source_of(_imports_for(tests, solution, entry_point), code)
    setup = [*record.test_imports, imports, python_code.with_unix_lines(record.test_setup_code)]
    problem = Problem(
        task_id=record.task_id,
        title=entry_point,
        statement=_statement(record.text, asserts[0]),
        kind="script",
        script=Script(entry_point, "".join(f"{part.strip()}\n" for part in setup if part.strip())),
        cases=tuple(map(Case, asserts)),
        limits=LIMITS,
        example_count=1,
        references=references,
    )
    if not record.test.strip():
        return problem
    problem = replace(problem, cases=(*problem.cases, Case(record.test)))
    # As in the release file. Without starter code, a prompt would ask for LeetCode's `class Solution`.
    docstring = f'"""\n{record.text.strip()}\n{asserts[0]}\n"""\n'
    return plus.from_script(replace(problem, starter_code=docstring), record.test, entry_point)


def _statement(task: str, example: str) -> str:
    """Only the example tells the function's name and what it takes."""
    shown = f"\nYour code should pass this test:\n\n```python\n{example.strip()}\n```\n"
    return f"{task.strip()}\n{shown if example else ''}"


def _entry_point(tests: ast.Module, solution: ast.Module) -> str:
    called = list(filter(None, map(python_code.called_name, ast.walk(tests))))  # the outermost first
    defined = {statement.name for statement in solution.body if isinstance(statement, ast.FunctionDef)}
    candidates = [name for name in called if name in defined] or [
        n for n in called if not hasattr(builtins, n)
    ]
    if not candidates:
        raise ValueError("its tests call no function of the solution")
    return candidates[0]


def _imports_for(tests: ast.Module, solution: ast.Module, entry_point: str) -> Iterator[ast.stmt]:
    """Some tests use a module that only the reference imports. Other solutions need not import it."""
    used = python_code.names_in(tests) - {entry_point}
    for statement in solution.body:
        if isinstance(statement, ast.Import | ast.ImportFrom) and any(
            (alias.asname or alias.name.partition(".")[0]) in used for alias in statement.names
        ):
            yield statement
