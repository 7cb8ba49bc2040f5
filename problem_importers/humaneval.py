"""HumanEval (Chen et al., 2021) and HumanEval+ (Liu et al., 2023)."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import model_validator

from judge_executors.problem import Case, Limits, Problem, Reference, Script
from judge_executors.python_source import unparse
from problem_importers import plus, python_code
from problem_importers.findings import Finding
from problem_importers.records import findings_in
from problem_importers.rows import read_rows_or_skip

LIMITS = Limits(cpu_seconds=3)  # for all of a problem's tests, as in OpenAI's harness


class Record(plus.Record):
    prompt: str
    entry_point: str
    canonical_solution: str = ""
    test: str = ""

    @model_validator(mode="after")
    def _is_humaneval(self) -> "Record":
        if self.assertion:
            raise ValueError('it has an "assertion", as MBPP+ does. Import it as mbpp')
        if "test" not in self.model_fields_set and self.base_input is None:
            raise ValueError('it has no "test"')
        return self


def read(path: Path) -> Iterator[Finding]:
    return findings_in(read_rows_or_skip(path), Record, "a HumanEval problem", _problem)


def _problem(record: Record) -> Finding:
    prompt, body = map(python_code.with_unix_lines, (record.prompt, record.canonical_solution))
    problem = Problem(
        task_id=record.task_id,
        title=record.entry_point,
        statement=f"Complete this Python function.\n\n````python\n{prompt.strip()}\n````\n",
        cases=(),
        starter_code=prompt,
        references=(Reference("python", prompt + body),) if body.strip() else (),
    )
    if record.base_input is not None:
        return plus.unanswered(problem, record, record.entry_point)
    if not record.test.strip():
        raise ValueError("it has no tests")
    test = python_code.with_unix_lines(record.test).strip("\n")
    setup, cases = _split(test, record.entry_point)
    script = Script(record.entry_point, _helpers(prompt, body, record.entry_point) + setup)
    problem = replace(problem, kind="script", script=script, cases=cases, limits=LIMITS)
    return plus.from_script(problem, test, record.entry_point)


def _helpers(prompt: str, body: str, entry_point: str) -> str:
    """The tests get their own copy of the prompt's other code, so that a submission cannot replace it."""
    # A prompt may end at the colon, and then does not parse alone.
    module = python_code.parse(prompt + (body if body.strip() else "\n    pass\n"), "its code")
    function = python_code.definition(module, entry_point)
    earlier = module.body[: module.body.index(function)]
    return python_code.source_of(
        (s for s in earlier if not python_code.is_definition(s, entry_point)), prompt
    )


def _split(test: str, entry_point: str) -> tuple[str, tuple[Case, ...]]:
    """The code around `check`, and a case for each of its asserts."""
    module = python_code.parse(test, "its test")
    check = python_code.definition(module, "check")
    if len(check.args.args) != 1:
        raise ValueError("its check function does not take just the solution")
    setup = python_code.source_of((each for each in module.body if each is not check), test)
    if any(isinstance(node, ast.Return | ast.Nonlocal) for node in ast.walk(check)):
        return setup, (Case(f"{unparse(check)}\ncheck({entry_point})"),)
    candidate = check.args.args[0].arg
    blocks = _blocks(check.body, {candidate, entry_point})
    cases = tuple(Case("\n".join(map(unparse, block))) for block in blocks)
    if not cases:
        raise ValueError("its tests never call the solution")
    return f"{setup}{candidate} = {entry_point}\n", cases


def _blocks(statements: list[ast.stmt], solution_names: set[str]) -> Iterator[list[ast.stmt]]:
    imports: list[ast.stmt] = []
    for at, statement in enumerate(statements):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            imports.append(statement)
        elif isinstance(statement, ast.Assert):
            if solution_names & python_code.names_in(statement):  # unlike `assert True`
                yield [*imports, statement]
        elif not isinstance(statement, ast.Expr) or python_code.names_in(statement) - {"print"}:
            # From here on, a statement may depend on those before it.
            if any(solution_names & python_code.names_in(each) for each in statements[at:]):
                yield [*imports, *statements[at:]]
            return
