"""What an answer earns without solving anything: as the best constant, or as a task's starter."""

import ast
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from codearena_dmoj.common.digests import digest
from judge_executors.checkers import is_right
from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Case, Checker, Problem
from judge_executors.python_source import parse, unparse
from judge_executors.results import Result, Verdict
from judge_executors.shared_pool import Judging
from judge_executors.tasks import files_as_text

MAX_CONSTANTS = 4  # the commonest answers, of which each is tried on every test
COMPARING_FUNCTIONS = ("abs", "approx", "fabs", "isclose", "list", "round", "set", "sorted", "str", "tuple")


def passed_without_solving(problem: Problem, places: Collection[int], pool: Pool) -> list[list[int]]:
    """For each such answer, those of the places that it passes. Raises `JudgeFault`."""
    cases = [problem.cases[at] for at in sorted(places)]
    if task := problem.task:
        constants = dict.fromkeys(["None", *_commonest_literals((task.public | task.hidden).values())])
        stubs = ({path: _stub(text, each) for path, text in task.starter.items()} for each in constants)
        sources = list(dict.fromkeys(map(files_as_text, [task.starter, *stubs])))
    elif problem.script:
        literals = _commonest_literals(case.input for case in cases)
        sources = [f"def {problem.script.entry_point}(*_, **__): return {each}" for each in literals]
    elif problem.kind == "stdio" and (problem.checker.name == "own" or problem.interactor):
        file = f"open({problem.output_file or 1!r}, 'wb', buffering=0, closefd={bool(problem.output_file)})"
        sources = [f"{file}.write({each!r})" for each in _commonest_outputs(cases)]
    else:  # nothing has to run
        checker = Checker("values") if problem.checker.name == "own" else problem.checker
        outputs = _commonest_outputs(cases)
        return [[at for at in places if is_right(checker, problem.cases[at], each)] for each in outputs]
    runs = [Judging(pool, Job(problem, "python", source, kept_output_bytes=0)) for source in sources]
    return [passed_places(run.result(), places) for run in runs]


def passed_places(result: Result, places: Collection[int]) -> list[int]:
    return [at for at, case in enumerate(result.cases) if case.verdict is Verdict.AC and at in places]


def _commonest_outputs(cases: Sequence[Case]) -> list[bytes]:
    """Outputs may be huge, so only their digests are kept."""
    keys = [digest(" ".join(case.output.lower().split())) for case in cases]
    return [cases[keys.index(key)].output.encode() for key, _ in Counter(keys).most_common(MAX_CONSTANTS)]


def _commonest_literals(tests: Iterable[str]) -> list[str]:
    counts = Counter[str]()
    for test in tests:
        with suppress(ValueError, RecursionError):
            for node in ast.walk(parse(test, "a test")):
                if isinstance(node, ast.Assert):
                    truth = str(not isinstance(node.test, ast.UnaryOp))  # `assert f(1)`, `assert not f(1)`
                    counts.update(list(_expected_literals(node.test)) or [truth])
    return [literal for literal, _ in counts.most_common(MAX_CONSTANTS)]


def _expected_literals(node: ast.expr) -> Iterator[str]:
    """As in `f(1) == 2`, `set(f(1)) == set([2])` and `abs(f(1) - 2) < 0.1`, but no argument of `f`."""
    with suppress(ValueError, TypeError):
        ast.literal_eval(node)
        yield unparse(node)
        return
    parts = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func).rpartition(".")[2]
        parts = node.args if name in COMPARING_FUNCTIONS else []
    for part in parts:
        yield from _expected_literals(part)


def _stub(module: str, constant: str) -> str:
    """Each of its functions only returns the constant. A file that is not Python stays as it is."""
    try:
        tree = parse(module, "a starter file")
    except ValueError:
        return module
    functions = [each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)]
    for function in functions:
        if function.name != "__init__":
            function.body = ast.parse(f"return {constant}").body
    return unparse(tree) if functions else module
