"""Where an output first parts from the expected one."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from codearena_dmoj.submissions.failures.wrong_answers import KEPT_OUTPUT_BYTES
from judge_executors.checkers import tokens
from judge_executors.problem import Checker

WORD = re.compile(r"\S+")
JSON_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"?|[\[\]{}]|[^\s,:"\[\]{}]+')
CONTEXT = 200  # characters on each side


@dataclass(frozen=True)
class Excerpt:
    before: str
    marked: str  # empty if the text ends here
    after: str
    line: int


@dataclass(frozen=True)
class Difference:
    given: Excerpt
    wanted: Excerpt


def first_difference(given: str, wanted: str, checker: Checker) -> Difference | None:
    """None if it cannot be told: a judge keeps only an output's start, and a checker may take any order."""
    if checker.name == "own" or checker.options.get("any_order"):
        return None
    token = JSON_TOKEN if checker.name == "values" else WORD
    may_be_cut = len(given.encode()) in KEPT_OUTPUT_BYTES
    for ours, theirs in zip_longest(token.finditer(given), token.finditer(wanted)):
        if may_be_cut and (not ours or ours.end() == len(given)):
            return None
        if not (ours and theirs and _is_same(ours[0], theirs[0], checker)):
            return Difference(_excerpt(given, ours), _excerpt(wanted, theirs))
    return None


def _is_same(given: str, wanted: str, checker: Checker) -> bool:
    if checker.name == "values":  # in JSON, 3.0 is 3
        given, wanted = given.removesuffix(".0"), wanted.removesuffix(".0")
    tolerance, ignore_case = checker.options.get("tolerance", 0), bool(checker.options.get("ignore_case"))
    return tokens.check(
        given.encode(), wanted.encode(), tolerance, ignore_case, margin=checker.options.get("margin")
    )


def _excerpt(text: str, token: re.Match[str] | None) -> Excerpt:
    start, end = token.span() if token else (len(text.rstrip()),) * 2
    end = min(end, start + CONTEXT)
    before = "…" * (start > CONTEXT) + text[max(0, start - CONTEXT) : start]
    after = text[end : end + CONTEXT] + "…" * (len(text) > end + CONTEXT)
    return Excerpt(before, text[start:end], after, text.count("\n", 0, start) + 1)
