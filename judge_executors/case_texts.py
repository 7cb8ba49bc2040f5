"""What a case gives a solution and expects of it, as its reader would write it."""

import ast
import re
from contextlib import suppress
from typing import NamedTuple

from judge_executors.problem import Case, Problem
from judge_executors.python_source import parse

FAILED_LINE = re.compile(r'File "tests\.py", line (\d+)')


class CaseTexts(NamedTuple):
    input: str
    expected: str  # empty where only a test's code says what it expects


def texts_of(problem: Problem, case: Case, traceback: str = "") -> CaseTexts:
    """Of a test with several asserts, the traceback tells which one's answer is meant."""
    if problem.task:
        return CaseTexts(_test_function(problem.task.public | problem.task.hidden, case.input), "")
    if problem.script:
        with suppress(ValueError, RecursionError):
            return _of_script(case.input, problem.script.entry_point, traceback)
    return CaseTexts(case.input, case.output)


def example_places(problem: Problem) -> set[int]:
    """Of the cases that are examples, or that repeat one."""
    places = set(range(min(problem.example_count, len(problem.cases))))
    if stated := {texts_of(problem, case).input.strip() for case in problem.stated_examples}:
        inputs = (texts_of(problem, case).input.strip() for case in problem.cases)
        places |= {at for at, text in enumerate(inputs) if text in stated}
    return places


def _of_script(test: str, name: str, traceback: str) -> CaseTexts:
    module = parse(test, "the test")
    statements = [each for each in module.body if not isinstance(each, ast.Import | ast.ImportFrom)]
    if len(statements) == 1 and (compared := _comparison(statements[0], name)):
        return compared
    line = int(found[1]) if (found := FAILED_LINE.search(traceback)) else 0
    failed = (each for each in ast.walk(module) if isinstance(each, ast.Assert) and each.lineno == line)
    compared = next((_comparison(each, name) for each in failed), None)
    return CaseTexts(test, compared.expected if compared else "")


def _comparison(statement: ast.stmt, name: str) -> CaseTexts | None:
    """The call and the answer, if it asserts no more than that the solution returns that."""
    match statement:
        case ast.Assert(
            ast.Compare(
                ast.Call(ast.Name("abs"), [ast.BinOp(call, ast.Sub(), answer)]), [ast.Lt() | ast.LtE()]
            )
            | ast.Compare(call, [ast.Eq() | ast.Is()], [answer])
        ):
            expected = ast.unparse(answer)
        case ast.Assert(ast.UnaryOp(ast.Not(), call)):
            expected = "a false value"
        case ast.Assert(call):
            expected = "a true value"
        case _:
            return None
    match call:
        case ast.Call(ast.Name(called), arguments, keywords) if called in (name, "candidate"):
            return CaseTexts(ast.unparse(ast.Call(ast.Name(name), arguments, keywords)), expected)
    return None


def _test_function(files: dict[str, str], test_id: str) -> str:
    path, *_, name = test_id.partition("[")[0].split("::")
    with suppress(ValueError):
        for node in ast.walk(parse(files[path], "the test")):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == name:
                first = min(each.lineno for each in (node, *node.decorator_list))
                return "\n".join([f"# {test_id}", *files[path].split("\n")[first - 1 : node.end_lineno]])
    return test_id
