"""Programs for `benchmarks.harnesses`, derived from a data set's tests or from other programs."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from judge_executors.problem import Problem


@dataclass(frozen=True)
class Sample:
    task_id: str
    manner: str  # how it was made
    source: str


# A program looks its answer up by its input, and then ends in one of these ways.
PRINTS = {
    "as stored": "print(answer)",
    "integers as floats": r"import re; print(re.sub(r'(?<!\S)(-?\d+)(?!\S)', r'\1.0', answer))",
    "integers off by 4e-6": r"import re; print(re.sub(r'(?<!\S)(-?\d+)(?!\S)', r'\1.000004', answer))",
    "integers off by 4e-3": r"import re; print(re.sub(r'(?<!\S)(-?\d+)(?!\S)', r'\1.004', answer))",
    "large integers off by 1": r"import re; print(re.sub(r'\d{7,}', lambda n: str(int(n[0]) + 1), answer))",
    "other letter case": "print(answer.swapcase())",
    "on one line": "print(*answer.split())",
    "lines reversed": r"print(*answer.strip().split('\n')[::-1], sep='\n')",
    "last word missing": "print(answer.rstrip()[: -len(answer.split()[-1])])",
    "trailing spaces": r"print(answer.replace('\n', ' \n'))",
    "names of APPS": "sys.stdout.write(deque([answer] * gcd(3, 2)).pop() * int(np.sum([1])))",
    "names of LiveCodeBench": "print(reduce(add, [answer, '']) * bisect_left([0, inf], 1))",
    "return at the top": "print(answer)\nreturn",
    "exit status 1": "print(answer)\nraise SystemExit(1)",
    "error after the answer": "print(answer)\nraise ValueError",
    "main guard": "if __name__ == '__main__':\n    print(answer)",
}
RETURNS = {
    "as stored": "answer",
    "integers as floats": "float(answer) if type(answer) is int else answer",
    "a tuple": "tuple(answer) if type(answer) is list else answer",
    "off by 1": "answer + 1 if type(answer) is int else None",
    "names of LiveCodeBench": "reduce(add, [[answer], []])[bisect_left([inf], 1)]",
}
SLOW = "import time\nbegan = time.process_time()\nwhile time.process_time() - began < {}: pass\n"
WRAPPERS = {
    "tuples as lists": "list(answer) if type(answer) is tuple else answer",
    "floats off by 1e-8": "answer + 1e-8 if type(answer) is float else answer",
    "always 0": "0",
}


def looking_up(problem: Problem, slow_seconds: tuple[float, ...] = ()) -> Iterator[Sample]:
    if problem.signature:
        table = {case.input: case.output for case in problem.cases}
        start = f"import json\nclass Solution:\n  def {problem.signature.function.name}(self, *given):\n"
        start += f"    answer = json.loads({table!r}[json.dumps(given, separators=',:')])\n"
        endings = {manner: f"    return {value}" for manner, value in RETURNS.items()}
        for seconds in slow_seconds:
            endings[f"{seconds} s a test"] = re.sub("(?m)^", "    ", SLOW.format(seconds)) + "return answer"
    else:
        table = {" ".join(case.input.split()): case.output for case in problem.cases}
        start = f"answer = {table!r}[' '.join(__import__('sys').stdin.read().split())]\n"
        endings = PRINTS | {f"{each} s a test": SLOW.format(each) + "print(answer)" for each in slow_seconds}
    return (Sample(problem.task_id, manner, start + ending) for manner, ending in endings.items())


def without_imports(sample: Sample) -> Iterator[Sample]:
    source, count = re.subn(r"(?m)^(?:import|from) .*\n", "", sample.source)
    if count:
        yield Sample(sample.task_id, "imports removed", source)


def variants(task_id: str, source: str, name: str) -> Iterator[Sample]:
    """Of a function's reference solution."""
    reference = Sample(task_id, "reference", source)
    yield reference
    yield from without_imports(reference)
    for manner, value in WRAPPERS.items():
        inner = re.sub(rf"(?<![\w.]){name}\b", "_inner", source)
        yield Sample(
            task_id, manner, f"{inner}\ndef {name}(*given):\n    answer = _inner(*given)\n    return {value}"
        )
    module = ast.parse(source)
    numbers = (
        node for node in ast.walk(module) if isinstance(node, ast.Constant) and type(node.value) is int
    )
    if number := next(numbers, None):
        number.value = number.value + 1  # type: ignore[operator]
        yield Sample(task_id, "a constant changed", ast.unparse(module))
