"""Right outputs, spoilt. Where answers may differ, a small change can give another right one."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge_executors.problem import Case

NUMBER = re.compile(r"(?<![\w.])\d{1,18}(?!\w)")
WORD = re.compile(r"\b(?!true|false|null)[A-Za-z]\w*")
GIVES_UP = {"no", "-1", "impossible", "no solution", "none", "[]", "[-1]", '""'}


class Damage(NamedTuple):
    kind: str
    output: str
    is_sure: bool = False  # to be wrong


def damaged(case: Case, all_cases: Sequence[Case], is_json: bool) -> Iterator[Damage]:
    right = {" ".join(each.lower().split()) for each in (case.output, *case.other_outputs)}
    for damage in _damaged(case.output.strip(), all_cases, is_json):
        if " ".join(damage.output.lower().split()) not in right:
            yield damage


def _damaged(output: str, all_cases: Sequence[Case], is_json: bool) -> Iterator[Damage]:
    answers = list(dict.fromkeys(case.output.strip() for case in all_cases))
    yield Damage("nothing", "null" if is_json else "", is_sure=True)
    yield Damage("nonsense", '{"?": "?"}' if is_json else "?!\n?! ?!", is_sure=True)
    if output.lower() not in GIVES_UP:
        refusals = (each for each in answers if each.lower() in GIVES_UP)
        yield from (Damage("the claim that there is no answer", each, is_sure=True) for each in refusals)
    if len(answers) > 1:
        yield Damage("another case's answer", answers[answers.index(output) - 1])
    if shorter := _without_end(output, is_json):
        yield Damage("an answer without its end", shorter)
    numbers, words = list(NUMBER.finditer(output)), list(WORD.finditer(output))
    for place, at in (("first", 0), ("last", -1)) if numbers else ():
        for change in (1, 1_000_003):
            yield Damage(f"another {place} number", _with(numbers[at], str(int(numbers[at][0]) + change)))
    if words and (not numbers or words[-1].start() > numbers[-1].start()):
        word = words[-1][0]
        yield Damage("another last word", _with(words[-1], word[:-1] + ("q" if word[-1] in "zZ" else "z")))


def _without_end(output: str, is_json: bool) -> str:
    if not is_json:
        return "".join(output.rsplit(maxsplit=1)[:-1])
    value = json.loads(output)
    return json.dumps(value[:-1]) if isinstance(value, list | str) else ""


def _with(match: re.Match[str], text: str) -> str:
    return match.string[: match.start()] + text + match.string[match.end() :]
