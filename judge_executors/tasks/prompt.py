"""All that a solver may see of a task."""

from collections.abc import Mapping

from judge_executors.markdown import code_block
from judge_executors.problem import Problem
from judge_executors.tasks.files import only_module

ONE_FILE = "The answer is the whole of `{path}`."
SEVERAL_FILES = (
    "The answer is one text with the whole of each file that you change or add, each after a line "
    "`# file: PATH`. A unified diff against the starter files will do too."
)


def task_prompt(problem: Problem) -> str:
    """Markdown: the statement, the starter files, the public tests and how to answer."""
    assert problem.task
    return f"{task_statement(problem)}\nReply with your answer in one code block.\n"


def task_statement(problem: Problem) -> str:
    """A task cannot be solved from its bare statement."""
    task = problem.task
    assert task
    path = only_module(task.starter)
    parts = [
        problem.statement.strip(),
        "## Starter files",
        *_listings(task.starter),
        "## Public tests",
        *_listings(task.public),
        "## Your answer",
        "Hidden tests check the rest of the statement. Use Python and its standard library.",
        ONE_FILE.format(path=path) if path else SEVERAL_FILES,
    ]
    return "\n\n".join(parts) + "\n"


def _listings(files: Mapping[str, str]) -> list[str]:
    listings = []
    for path, text in files.items():
        tag = "python" if path.endswith(".py") else ""
        listings.append(f"`{path}`\n\n{code_block(text.rstrip(), tag)}")
    return listings
