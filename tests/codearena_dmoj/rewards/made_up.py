"""A problem of each kind that asks for twice a number. Only the hidden tests have the number 4242."""

from dataclasses import replace

from judge_executors.problem import Reference
from tests.judge_executors.problems import function, script, stdio
from tests.judge_executors.tasks.making import task

SECRET = "4242"
PROBLEMS = {
    "stdio": stdio(("1", "2"), ("3", "6"), (SECRET, "8484"), example_count=1),
    "function": function(("[1]", "2"), ("[3]", "6"), (f"[{SECRET}]", "8484"), example_count=1),
    "script": script("assert f(1) == 2", "assert f(3) == 6", f"assert f({SECRET}) == 8484", example_count=1),
    "task": task(
        "def test_one(): assert answer.f(1) == 2",
        f"def test_three(): assert answer.f(3) == 6\ndef test_{SECRET}(): assert answer.f({SECRET}) == 8484",
        starter={"answer.py": "def f(n): ..."},
    ),
}
RIGHT, SMALL_ONLY, WRONG = "2 * n", "2 * n if n < 9 else [][print(n) or n]", "n + 50"


def code(kind, expression):
    return f"def f(n):\n    return {expression}\n" + ("print(f(int(input())))\n" if kind == "stdio" else "")


def reply(kind, expression):
    return f"<think>Double it.</think>Here:\n```python\n{code(kind, expression)}```"


def with_references(kind, *expressions):
    references = tuple(Reference("python", code(kind, each)) for each in expressions)
    return {kind: replace(PROBLEMS[kind], references=references)}
