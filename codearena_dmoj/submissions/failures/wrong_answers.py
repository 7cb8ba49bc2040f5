"""Reading a wrong answer: whether its case is an example, and whether only its form is wrong."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from judge_executors.problem import Problem

MAX_EXAMPLE_LENGTH = 2000
KEPT_OUTPUT_BYTES = (64, 128, 256)  # by DMOJ's judges and by ours, so such an output may be cut short
TOKEN = re.compile(r"-?\d+(?:\.\d+)?|[^\W\d_]+|[^\w\s,;:'\"`()\[\]{}]")
HEADINGS = re.compile(r"(?i)```\w*|#+ |\b(?:sample|example)s?(?: (?:in|out)put)?(?: \d\b)?|\b(?:in|out)put\b")
LABEL = re.compile(r"(?i)[a-z][a-z '(),-]{0,80}(?:#?\d{1,4})? ?(?:[:=]|\bis\b)")


def is_example(problem: Problem, at: int) -> bool:
    """Many data sets do not say which cases the statement shows, or do not put them first."""
    if at < problem.example_count:
        return True
    case = problem.cases[at]
    if problem.task or len(case.input) + len(case.output) > MAX_EXAMPLE_LENGTH:
        return False
    if problem.kind == "stdio":
        return _words(f"{case.input} {case.output}") in _shown_words(problem.statement)
    if problem.script:
        arguments = _arguments(case.input, problem.script.entry_point)
    else:
        arguments = case.input.strip()[1:-1]
    return bool(arguments) and f"({_squeezed(arguments)})" in _squeezed(problem.statement)


def differs_only_in_format(outputs: Sequence[tuple[str, str]]) -> bool:
    """Takes each wrong output with the expected one. One coincidence is not enough: all must agree."""
    whole = [(given, wanted) for given, wanted in outputs if len(given.encode()) not in KEPT_OUTPUT_BYTES]
    return bool(whole) and all(_has_same_values(given, wanted) for given, wanted in whole)


def _has_same_values(given: str, wanted: str) -> bool:
    if len(wanted) > MAX_EXAMPLE_LENGTH or len(given) > MAX_EXAMPLE_LENGTH:
        return False
    expected = _values(wanted)
    if expected and expected in (_values(given), _values(LABEL.sub(" ", given))):
        return True
    # `1 0 1` for `101`, or the reverse.
    is_spelt_out = any(all(len(word) == 1 for word in text.split()) for text in (given, wanted))
    return is_spelt_out and "".join(given.split()) == "".join(wanted.split())


def _values(text: str) -> list[Decimal | str]:
    """Without brackets, quotes, commas, letter case and zeros after a decimal point."""
    return [Decimal(token) if "." in token[1:] else _integer(token) for token in TOKEN.findall(text.lower())]


def _integer(token: str) -> Decimal | str:
    return Decimal(token) if re.fullmatch(r"0|-?[1-9]\d*", token) else token


def _words(text: str) -> str:
    return f" {' '.join(TOKEN.findall(text))} "


@lru_cache(maxsize=16)
def _shown_words(statement: str) -> str:
    return _words(HEADINGS.sub(" ", statement.replace("\\n", " ")))


@lru_cache(maxsize=16)
def _squeezed(text: str) -> str:
    return re.sub(r"\s|\b\w+ ?= ?|\.0\b", "", text.replace("'", '"').lower())


def _arguments(test: str, function: str) -> str:
    """Of the first call in a line such as `assert candidate([1, 2], 3) == 4`."""
    call = re.search(rf"\b(?:candidate|{re.escape(function)})\(", test)
    if not call:
        return ""
    depth = 1
    for token in re.finditer(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[()]""", test[call.end() :]):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if not depth:
            return test[call.end() :][: token.start()]
    return ""
