"""A statement as people and models are shown it."""

from judge_executors.problem import Problem
from judge_executors.tasks.prompt import task_statement

USES_FILES = "This problem uses files."
IS_INTERACTIVE = (
    "This problem is interactive. Your program talks to the judge through standard input and output, "
    "and must flush its output before it waits for an answer."
)


def full_statement(problem: Problem) -> str:
    """With what a solver must know, and the text itself may not say."""
    if problem.task:
        return task_statement(problem)
    note = IS_INTERACTIVE if problem.interactor else ""
    if problem.input_file or problem.output_file:
        given = f"the file `{problem.input_file}`" if problem.input_file else "standard input"
        wanted = f"the file `{problem.output_file}`" if problem.output_file else "standard output"
        note = f"{USES_FILES} Write a whole program that reads {given} and writes {wanted}."
    return f"{problem.statement.rstrip()}\n\n{note}\n" if note else problem.statement
