"""Files of made-up problems, and of samples for them."""

import json
import random
from collections.abc import Iterable
from pathlib import Path

SOURCES = {"AC": "print(sum(map(int, input().split())))", "WA": "print(0)"}


def write_lines(path: Path, rows: Iterable[object]) -> Path:
    with path.open("w") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def write_problems(path: Path, count: int, cases: int = 2) -> Path:
    """For `import apps`. Their ids count from 0, and `SOURCES` has answers for all of them."""

    def row(number: int) -> dict[str, object]:
        pairs = [(number + 1, case) for case in range(cases)]
        tests = {"inputs": [f"{a} {b}\n" for a, b in pairs], "outputs": [f"{a + b}\n" for a, b in pairs]}
        return {"problem_id": number, "question": prose(number, 150), "input_output": json.dumps(tests)}

    return write_lines(path, map(row, range(count)))


def prose(seed: int, words: int) -> str:
    """No two are alike, so no problem is taken for another's copy."""
    draw = random.Random(seed)
    return " ".join("".join(draw.choices("aeioubdglmnrst", k=6)) for _ in range(words))
