"""What the data sets of function problems share: how answers compare is told only in prose."""

import json
import re
from collections.abc import Sequence
from typing import Any

from judge_executors.problem import Case, Checker, Limits
from judge_executors.runtime.python_values import answer_to_json, arguments_to_json
from judge_executors.signature import Signature, answer_type
from problem_importers import review
from problem_importers.value_types import case_values
from problem_importers.wording import Wording

LIMITS = Limits(cpu_seconds=10)  # for a launch, which runs many cases
MIN_TOLERANCE = 1e-5  # statements show real answers to five decimals

_FREE_ORDER = r"(?:any|arbitrary) (?:arbitrary )?order"
ANY_ORDER = re.compile(
    rf"\b(?:return|output|answer|result)\w*\b.*\b{_FREE_ORDER}\b(?! that)"
    r"|\border\b.*\b(?:return|output|answer|result).*(?:not|n't) matter"
    r"|\b(?:return|output|answer|result).*\border\b.*(?:not|n't) matter"
)
# The order of the steps is free there, which says nothing about the answer's.
FREE_STEPS = re.compile(r"same result|can be shown|explanation")
ASKS_FOR_ALL = re.compile(r"\b(?:return|find|generate)(?: an? \w+(?: \w+)? (?:of|containing))? all\b")
SPEAKS_OF_ORDER = re.compile(r"order|sort|ascending|descending|lexicograph|\bindex\b|\w\[i\] (?:is|=|should)")
OF_SETS = re.compile(
    r"\b(?:return|find)\b.*\b(?:triplets|quadruplets|combinations|subsets|groups of duplicate)\b"
    r"|\bgroup (?:the|all) .*\btogether\b|\b(?:in the lists|indices of the \w+)\b.*\bany order"
)
SEVERAL_ANSWERS = re.compile(
    r"\b(?:return|output|print) any\b(?!thing| order)"
    r"|\bany (?:one )?of them (?:will|is|would)|\bany (?:valid|such|correct) (?:answer|solution)"
    r"|\bmultiple answers are allowed|\bany \w+ (?:that|which) .* accepted"
)
ANOTHER_ANSWER = re.compile(
    r"\balso (?:be |been |have been |are |considered )?(?:an? )?(?:accepted|correct)\b"
    r"|\balso (?:be )?an? (?:valid|correct) answer|\b(?:another|other) (?:valid|accepted) answer"
)
# Of a number, these words speak of another way to reach it.
ANOTHER_STRUCTURE = re.compile(
    r"\bone possible answer is\b|\banother possible \w+ is\b(?!.*\bbut\b)|\bare also valid \w+$"
    r"|\bfind any \w+ .*\b(?:and return|that satisfies)\b"
)
RANDOM_ANSWER = re.compile(r"\b(?:returns?|picks?|generates?)\b.*\brandom|\brandomly (?:picks?|outputs?)\b")


def case_of(arguments: list[Any], answer: Any) -> Case:
    return Case(arguments_to_json(arguments), answer_to_json(answer))


def checker_for(statement: str, signature: Signature, cases: Sequence[Case]) -> Checker:
    """Equal values, as loosely as the statement allows. It may be Markdown or plain text."""
    answers = [case_values(case.output) for case in cases if case.output]
    options: dict[str, bool | int | float] = {}
    returns = [function.returns for function in (signature.function, *signature.methods)]
    if any("double" in type_ for type_ in returns) or _has_float(answers):
        options["tolerance"] = max(MIN_TOLERANCE, Wording.of(statement).tolerance())
    if levels := _unordered_levels(statement, signature, answers):
        options["any_order"] = levels
    return Checker("values", options)


def why_unfair(statement: str, signature: Signature, checker: Checker) -> str:
    """For `Problem.held_out`: whether the statement allows answers that the checker would refuse."""
    if signature.function.returns == "bool":
        return ""
    patterns = [SEVERAL_ANSWERS]
    if signature.is_design:
        patterns.append(RANDOM_ANSWER)
    if not checker.options:  # or else the other answer is likely the same one, reordered or rounded
        patterns.append(ANOTHER_ANSWER)
        if answer_type(signature) not in ("int", "long", "bigint", "any", "void"):
            patterns.append(ANOTHER_STRUCTURE)
    is_open = any(pattern.search(sentence) for sentence in _sentences(statement) for pattern in patterns)
    return review.SEVERAL_ANSWERS if is_open else ""


def _unordered_levels(statement: str, signature: Signature, answers: list[Any]) -> int:
    type_ = answer_type(signature)
    is_list = "<" in type_ or type_ == "any"
    if signature.is_design or not is_list or not any(isinstance(answer, list) for answer in answers):
        return 0
    task = _sentences(re.split(r"(?im)^\W*example\b", statement)[0])
    is_stated = any(ANY_ORDER.search(s) and not FREE_STEPS.search(s) for s in _sentences(statement))
    is_implied = any(map(ASKS_FOR_ALL.search, task)) and not any(map(SPEAKS_OF_ORDER.search, task))
    if not (is_stated or is_implied):
        return 0
    holds_lists = type_.count("<") > 1 or type_ == "any"
    return 2 if holds_lists and any(map(OF_SETS.search, task)) and not any(map(_has_twins, answers)) else 1


def _has_twins(answer: Any) -> bool:
    """Whether two of its lists differ only in their order, which must then matter."""
    lists = [list(map(json.dumps, item)) for item in answer or [] if isinstance(item, list)]
    return len({tuple(sorted(items)) for items in lists}) < len(set(map(tuple, lists)))


def _has_float(value: Any) -> bool:
    if isinstance(value, list | dict):
        return any(map(_has_float, value.values() if isinstance(value, dict) else value))
    return isinstance(value, float)


def _sentences(statement: str) -> list[str]:
    plain = re.sub(r"[*`]", "", statement).lower()
    # The cut keeps the patterns quick on a line of data.
    return [" ".join(sentence.split())[:400] for sentence in re.split(r"\.\s|\n", plain)]
