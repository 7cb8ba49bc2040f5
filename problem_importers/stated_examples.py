"""Examples for a problem whose tests do not start with them, read from its statement."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from judge_executors.harnesses import HARNESSES
from judge_executors.problem import Case, Problem
from judge_executors.runtime.python_values import answer_to_json, arguments_to_json, typed_answer_to_json
from judge_executors.signature import answer_type, fits
from problem_importers.leetcode.examples import example_cases
from problem_importers.stated_calls import stated_calls

MAX_STATEMENT_LENGTH = 20_000
MAX_EXAMPLES = 10
FIRST_EXAMPLE = re.compile(r"(?im)^## (?:example|sample)")
# A line that ends the text before it. An input or an output may start on it.
LABEL = re.compile(
    r"(?im)^(?:(?:## )?(?:sample |example )?(input|output)(?: ?#?\d+)? *(?::|$)"
    r"|## .*|(?:explanation|note)\b.*)"
)


def with_stated_examples(problem: Problem) -> Problem:
    """A statement can be wrong or be misread, so `cross_checked` tries them on the references."""
    has_own = problem.examples or problem.task or problem.groups  # a jury has chosen what it shows
    if has_own or len(problem.statement) > MAX_STATEMENT_LENGTH:
        return problem
    read = _asserts if problem.script else _calls if problem.signature else _inputs_and_outputs
    return replace(problem, stated_examples=tuple(dict.fromkeys(read(problem)))[:MAX_EXAMPLES])


def _asserts(problem: Problem) -> Iterator[Case]:
    assert problem.script
    name = problem.script.entry_point
    for arguments, answer in stated_calls(problem.statement, name):
        call = f"{name}({', '.join(map(repr, arguments))})"
        is_real = isinstance(answer, float)
        yield Case(f"assert abs({call} - {answer!r}) < 1e-06" if is_real else f"assert {call} == {answer!r}")


def _calls(problem: Problem) -> Iterator[Case]:
    signature = problem.signature
    assert signature
    is_plain = HARNESSES[problem.harness].is_plain_python
    if not is_plain and (cases := example_cases(problem.statement, signature)):
        yield from cases
    elif not signature.is_design and signature.answer_parameter is None:
        types = [*(parameter.type for parameter in signature.function.parameters), answer_type(signature)]
        to_json = typed_answer_to_json if is_plain else answer_to_json
        for arguments, answer in stated_calls(problem.statement, signature.function.name):
            if len(arguments) + 1 == len(types) and all(map(fits, types, [*arguments, answer])):
                with suppress(TypeError):  # such as `...`
                    yield Case(arguments_to_json(arguments), to_json(answer))


def _inputs_and_outputs(problem: Problem) -> Iterator[Case]:
    first = FIRST_EXAMPLE.search(problem.statement)
    text = re.sub(r"(?m)^```.*\n?", "", problem.statement[first.start() :]) if first else ""
    _, *pieces = LABEL.split(text.replace("\xa0", " "))
    labelled = [
        ((label or "").lower(), _trimmed(body)) for label, body in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    # Else a blank line parts the output from a remark on it.
    has_blank_lines = any("\n\n" in case.output.strip() for case in problem.cases)
    for (label, given), (next_label, wanted) in pairwise(labelled):
        if (label, next_label) == ("input", "output") and given and wanted:
            yield Case(f"{given}\n", (wanted if has_blank_lines else wanted.partition("\n\n")[0]) + "\n")


def _trimmed(text: str) -> str:
    return "\n".join(map(str.rstrip, text.lstrip(" ").split("\n"))).strip("\n")
