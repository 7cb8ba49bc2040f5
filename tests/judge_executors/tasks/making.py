from functools import cache
from textwrap import dedent

from judge_executors.problem import Case, Limits, Problem, Task
from problem_importers import tasks
from problem_importers.tasks.graded_tests import graded_tests

PRELUDE = "import pytest\nfrom testkit import *\nimport answer\n"


def task(public, hidden="", starter=None, cpu_seconds=20, shares_process=False, **helpers):
    """The tests get pytest, the test kit and the submission, which is the module `answer`."""
    files = [{name: PRELUDE + dedent(text)} for name, text in (("test_p.py", public), ("test_h.py", hidden))]
    public_grades, hidden_grades = (graded_tests(*next(iter(each.items()))) for each in files)
    files[0] |= {f"{name}.py": dedent(text) for name, text in helpers.items()}
    content = Task(starter or {"answer.py": ""}, *files, public_grades | hidden_grades, shares_process)
    cases = tuple(map(Case, content.grades))
    limits = Limits(cpu_seconds)
    return Problem(
        "t", "Do it.", cases, "task", limits=limits, task=content, example_count=len(public_grades)
    )


@cache
def shipped(task_id):
    return next(tasks.read(tasks.BUILTIN / task_id))


def verdicts(result):
    return " ".join(case.verdict for case in result.cases) or result.verdict
