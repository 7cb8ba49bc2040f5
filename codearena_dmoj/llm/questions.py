"""What a solver may know of a problem, in one language. It holds no tests, and is plain data."""

import re
from dataclasses import dataclass

from judge_executors.drivers import driver_of
from judge_executors.problem import Kind, Problem
from judge_executors.statements import full_statement
from judge_executors.tasks import task_prompt


@dataclass(frozen=True)
class Question:
    statement: str
    language: str = "python"
    kind: Kind = "stdio"
    entry_point: str = ""  # the function or class that an answer must define
    starter_code: str = ""  # of a task, only if it has just one module
    files: tuple[str, ...] = ()  # the modules of a task


def question_of(problem: Problem, language: str) -> Question:
    """The language must be offered for the problem."""
    if task := problem.task:
        modules = tuple(path for path in task.starter if path.endswith(".py"))
        only_one = task.starter[modules[0]] if len(modules) == 1 else ""
        return Question(task_prompt(problem), language, "task", starter_code=only_one, files=modules)
    # A data set's own starter code is Python. Mercury's is indented with no-break spaces.
    starter_code = problem.starter_code.replace("\xa0", " ") if language == "python" else ""
    entry_point = problem.script.entry_point if problem.script else ""
    if problem.signature:
        entry_point = problem.signature.function.name
        starter_code = starter_code or driver_of(language).starter_code(problem.signature)
    return Question(full_statement(problem), language, problem.kind, entry_point, starter_code)


def declares(python: str, name: str) -> bool:
    """Whether the code defines that function or class. It need not parse."""
    return bool(re.search(rf"(?m)^[ \t\xa0]*(?:(?:async +)?def|class) +{re.escape(name)}\b", python))
