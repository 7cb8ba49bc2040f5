"""The files of a bundle that DMOJ runs unconfined. They hold only this package's own code."""

import inspect
from pathlib import Path
from typing import Any

from judge_executors import checkers, plain_yaml
from judge_executors.groups import places_of
from judge_executors.harnesses import HARNESSES
from judge_executors.preambles import imports_by_name
from judge_executors.problem import Problem
from judge_executors.runtime import python_preamble

# DMOJ skips all that follows a failed case of no points, and rounds to tenths.
LEAST_POINTS = 0.1

# A judge without this package fails on this import: an IE, where the stock grader would give a WA.
OWN_GRADER = "from judge_executors.daemon import Grader\n"
STDIO_GRADER = """\
from importlib.util import find_spec

if find_spec("judge_executors"):
    from judge_executors.daemon import Grader
else:
    from dmoj.graders import StandardGrader as Grader
"""
# Goes on from STDIO_GRADER's `else`. The judge runs a launcher, so a solution's lines keep their numbers.
STOCK_PREAMBLE = """\\
    import re
    from dmoj.error import CompileError

    IMPORTS, HELPERS = {imports!r}, {helpers!r}
    LAUNCHER = '''if True:
        import sys
        helpers, names = {{}}, {{"__name__": "__main__", "exit": sys.exit}}
        exec(%r, helpers)
        source = %r
        exec(helpers["needed_imports"](source, %r), names)
        sys.setrecursionlimit(50000)
        try:
            exec(helpers["compiled_program"](source, "solution.py"), names)
        except SystemExit:
            pass
    '''

    class Grader(Grader):
        def _generate_binary(self):
            if self.language != "PY3":
                return super()._generate_binary()
            try:
                super()._generate_binary()
            except CompileError as error:
                if not re.search("'return' outside|for nonlocal", str(error)):
                    raise
            source = self.source.decode("utf-8-sig", "replace")
            imports = {{name: IMPORTS[name] for name in IMPORTS.keys() & re.findall(r"\\w+", source)}}
            self.source = (LAUNCHER % (HELPERS, source, imports)).encode()
            return super()._generate_binary()
"""
# Likewise.
STOCK_FORGIVING = """
    class Grader(Grader):
        def grade(self, case):
            result = super().grade(case)
            if case.config.has_time_limit is False and result.result_flag & (result.TLE | result.MLE):
                result.result_flag, result.points = result.AC, case.points
            return result
"""
ANY_LISTED_ANSWER = """

_check_one = check


def check(output, expected, others=(), **options):
    return any(_check_one(output, each, **options) for each in (expected, *map(str.encode, others)))
"""


def dmoj_files(problem: Problem, archive: str) -> dict[str, bytes]:
    """`init.yml` comes last, because a judge offers the problem as soon as that exists."""
    return {
        "checker.py": (inspect.getsource(checkers.module_of(problem.checker)) + ANY_LISTED_ANSWER).encode(),
        "grader.py": _grader(problem).encode(),
        "init.yml": plain_yaml.dump(_settings(problem, archive)),
    }


def needs_package(problem: Problem) -> bool:
    """Whether DMOJ's own grader cannot judge it."""
    return (
        problem.kind != "stdio"
        or problem.checker.name == "own"
        or any((problem.interactor, problem.input_file, problem.output_file))
    )


def folder_needs_package(folder: Path) -> bool:
    """The same, for one on disk. It opens no file, as that makes a judge announce all its problems again."""
    try:
        return (folder / "grader.py").stat().st_size == len(OWN_GRADER)
    except OSError:
        return False


def _grader(problem: Problem) -> str:
    if needs_package(problem):
        return OWN_GRADER
    source = STDIO_GRADER
    if preamble := HARNESSES[problem.harness].preamble:
        helpers = inspect.getsource(python_preamble)
        source += STOCK_PREAMBLE.format(imports=imports_by_name(preamble), helpers=helpers)
    return source if all(case.has_time_limit for case in problem.cases) else source + STOCK_FORGIVING


def _settings(problem: Problem, archive: str) -> dict[str, Any]:
    # DMOJ evaluates the value of a key that ends in `+`. Only the checker's own option names get here.
    def checker(**more: Any) -> dict[str, Any]:
        return {"checker": {"name": "checker.py", "args": {**problem.checker.options, **more}}}

    grades = problem.task.grades if problem.task else {}
    cases = [
        {"in": f"{n}.in", "out": f"{n}.out"}
        | (checker(others=list(case.other_outputs)) if case.other_outputs else {})
        | ({"points": grades[case.input].weight} if case.input in grades else {})
        | ({} if case.has_time_limit else {"has_time_limit": False})
        for n, case in enumerate(problem.cases, 1)
    ]
    return {
        "archive": archive,
        "custom_judge": "grader.py",
        **checker(),
        "test_cases": _in_batches(problem, cases) or cases,
    }


def _in_batches(problem: Problem, cases: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A batch is worth all or nothing, so a group that shares its points stays loose."""
    listed: list[dict[str, Any]] = []
    numbers: dict[str, int] = {}
    for group, places in places_of(problem):
        own = cases[places.start : places.stop]
        if group.shares_points:
            listed += [case | {"points": max(group.points / len(own), LEAST_POINTS)} for case in own]
            continue
        needs = [numbers[name] for name in group.needs if name in numbers]
        listed.append({"batched": own, "points": max(group.points, LEAST_POINTS), "dependencies": needs})
        numbers[group.name] = len(numbers) + 1
    return listed
