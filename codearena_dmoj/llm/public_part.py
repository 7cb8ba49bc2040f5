"""The part of a problem that its solver may run and see."""

import ast
import re

from judge_executors.problem import Case, Checker, Problem, Script, Task
from problem_importers import python_code

MAX_EXAMPLE_LENGTH = 500  # of a script's assert that is looked for in the statement
# It may have a plain message, such as "Test 3".
COMPARISON = re.compile(r"assert \w+(\(.*\)) (?:==|is) (.+?)(?:, '[^']*')?")
# Between a call and its answer, once white space is gone.
GIVES = r"(?:#|=+>?|-+>|➞|→|(?:should)?returns?)*"


def shown_cases(problem: Problem) -> set[int]:
    """The places of the examples. HumanEval marks none, but its statements give some of its asserts."""
    shown = set(range(min(problem.example_count, len(problem.cases))))
    if problem.script and not shown:
        statement, name = _squeezed(problem.statement), problem.script.entry_point
        shown = {at for at, case in enumerate(problem.cases) if _is_stated(case.input, name, statement)}
    return shown


def public_part(problem: Problem) -> Problem:
    """It is built anew from what is open, so that nothing hidden can reach its sandbox, or its holder.

    An example that needs closed code, such as the problem's own checker, is left out. So may all be.
    """
    cases = [problem.cases[at] for at in sorted(shown_cases(problem))]
    checker, script, task = problem.checker, problem.script, problem.task
    if checker.name == "own":
        checker, cases = Checker(), []
    if script:
        script, closed_names = _with_imports_only(script)
        cases = [case for case in cases if closed_names.isdisjoint(re.findall(r"\w+", case.input))]
    if task:
        task = Task(task.starter, task.public, {}, {case.input: task.grades[case.input] for case in cases})
    return Problem(
        task_id=problem.task_id,
        statement="",
        cases=tuple(Case(case.input, case.output, case.other_outputs) for case in cases),
        kind=problem.kind,
        checker=checker,
        limits=problem.limits,
        harness=problem.harness,
        signature=problem.signature,
        script=script,
        task=task,
        example_count=len(cases),
    )


def _is_stated(test: str, entry_point: str, statement: str) -> bool:
    """Whether it is one assert, of which the statement gives both the call and the answer."""
    found = len(test) <= MAX_EXAMPLE_LENGTH and COMPARISON.fullmatch(test)
    if not found:
        return False
    call, answer = (re.escape(_squeezed(text)) for text in (entry_point + found[1], found[2]))
    return bool(re.search(f"{call}{GIVES}{answer}(?![0-9])", statement))


def _squeezed(text: str) -> str:
    return "".join(text.replace('"', "'").split())


def _with_imports_only(script: Script) -> tuple[Script, set[str]]:
    """Also gives the names that the rest of the setup defines."""
    try:
        statements = python_code.parse(script.setup, "its setup").body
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
