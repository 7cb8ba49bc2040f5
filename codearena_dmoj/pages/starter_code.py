"""The code with which a person's editor starts."""

from codearena_dmoj.llm.prompts import example_for
from codearena_dmoj.llm.questions import declares, question_of
from judge_executors.problem import Problem
from judge_executors.tasks.files import files_as_text


def starter_code(bundle: Problem, language: str) -> str:
    """The language must be offered for the problem."""
    question = question_of(bundle, language)
    if bundle.task:
        return question.starter_code or files_as_text(bundle.task.starter)
    if bundle.kind == "stdio":
        example, program = example_for(question)  # it shows how the language reads and writes
        return program if example.language == language else ""
    code, name = question.starter_code, question.entry_point
    if language == "python" and name and not declares(code, name):
        return f"{code.rstrip()}\n\n\ndef {name}(*arguments):\n    ".lstrip()
    return code
