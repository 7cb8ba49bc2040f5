"""Small, working benchmarks to edit."""

import json
from pathlib import Path

from problem_importers.findings import InputError

SUM = "The input is one line with two integers. Print their sum.\n"
SOLUTION = "print(sum(map(int, input().split())))\n"
RECORDS = [
    {
        "task_id": "sum",
        "statement": SUM,
        "examples": [{"input": "1 2\n", "output": "3\n"}],
        "tests": [{"input": "-5 5\n", "output": "0\n"}],
        "solutions": [{"source": SOLUTION}],
    },
    {
        "task_id": "largest",
        "statement": "Return the largest number of a list that is not empty.",
        "function": "largest",
        "parameters": {"numbers": "list<int>"},
        "returns": "int",
        "examples": [{"input": [[1, 3, 2]], "output": 3}],
        "tests": [{"input": [[-4, -7]], "output": -4}],
        "solutions": [{"source": "def largest(numbers):\n    return max(numbers)\n"}],
    },
    {
        "task_id": "shout",
        "statement": "Write `shout(text)`, which returns the text in capitals.",
        "function": "shout",
        "asserts": ["assert shout('hi') == 'HI'", "assert shout('') == ''"],
        "solutions": [{"source": "def shout(text):\n    return text.upper()\n"}],
    },
]
FOLDER = {
    "sum/statement.md": SUM,
    "sum/settings.yml": "title: Sum\ndifficulty: easy\n",
    "sum/examples/1.in": "1 2\n",
    "sum/examples/1.out": "3\n",
    "sum/tests/1.in": "-5 5\n",
    "sum/tests/1.out": "0\n",
    "sum/solutions/plain.py": SOLUTION,
}


def write_starter(path: Path) -> None:
    """A file if its name ends in `.jsonl`, and else a folder."""
    if path.exists() and not (path.is_dir() and not any(path.iterdir())):
        raise InputError(f"{path}: it is there already.")
    lines = "".join(f"{json.dumps(record)}\n" for record in RECORDS)
    files = (
        {path: lines}
        if path.suffix.lower() == ".jsonl"
        else {path / name: text for name, text in FOLDER.items()}
    )
    for file, text in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
