"""A problem's examples, as a problem of their own. What code prints on that can give nothing away."""

import ast
import re
from dataclasses import replace

from judge_executors.problem import Case, Checker, Problem, Script
from judge_executors.python_source import parse


def examples_only(problem: Problem) -> Problem:
    """It is built anew from what is open, apart from the checker, which has a sandbox of its own.

    An example that needs a script's closed setup is left out.
    """
    cases, script, task = problem.examples, problem.script, problem.task
    if script:
        script, closed_names = _with_imports_only(script)
        cases = tuple(case for case in cases if closed_names.isdisjoint(re.findall(r"\w+", case.input)))
    if task:
        task = replace(task, hidden={}, grades={case.input: task.grades[case.input] for case in cases})
    return Problem(
        task_id=problem.task_id,
        statement="",
        cases=tuple(Case(case.input, case.output, case.other_outputs) for case in cases),
        kind=problem.kind,
        checker=problem.checker,
        limits=problem.limits,
        harness=problem.harness,
        signature=problem.signature,
        script=script,
        task=task,
        interactor=problem.interactor,
        input_file=problem.input_file,
        output_file=problem.output_file,
        example_count=len(cases),
    )


def public_part(problem: Problem) -> Problem:
    """What a solver may hold. A problem's checker or interactor is closed, and its examples go with it."""
    public = examples_only(problem)
    if public.checker.name == "own" or public.interactor:
        return replace(public, checker=Checker(), interactor=None, cases=(), example_count=0)
    return public


def _with_imports_only(script: Script) -> tuple[Script, set[str]]:
    """Also gives the names that the rest of the setup defines."""
    try:
        statements = parse(script.setup, "its setup").body
    except ValueError:
        statements = []
    imports, names = [], set()
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            imports.append(ast.unparse(statement))
        elif isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(statement.name)
        else:
            names |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return Script(script.entry_point, "\n".join(imports)), names - {script.entry_point, "candidate"}
