"""Making a whole solution of a function that a model wrote in a language other than Python."""

import re
import textwrap
from collections.abc import Sequence

from codearena_dmoj.llm.questions import Question
from judge_executors.drivers.source_text import code_only

BODY_SLOT = re.compile(r"(?m)^[ \t]+$")
CONTAINER = re.compile(r"(?m)^(?:public )?(?:class|impl|object) Solution \{\n(?:public:\n)?")
IMPORT = re.compile(r"(?m)^(?:#include|import|using|use|package|<\?php)\b.*\n")
BRACE = re.compile(r"'[^'\n]*'|[{}]")
ALONE_AT_AN_END = re.compile(r"[ \t;}]*(?:\n|\Z)")
RUBY_OPENING = re.compile(r"(?m)^(?:(?:def|if|unless|while|until|for|case|begin|class)\b|\S.* do\b)")
# Group 1 is the name, in a line at the margin.
DECLARATION = re.compile(
    r"""(?mx) ^(?!(?:return|else|new|using|import|package|use)\b)
    (?:\#define\ |[A-Za-z][\w:<>,\[\] ]{0,100}?[ *&]|(?=[A-Z$]))\$?(\w+)(?:\ ?[=(\[{;]|:\ |\ \d)"""
)
NAME = re.compile(r"(?<![.\w])\w+")
BEFORE_DECLARED = re.compile(
    r"""(?x) (?: (?:(?<!retur)\w|[\w>]>|\w\])\ [*&]? | \w[*&]\  | \w\ \w{1,30}(?:\ ?=\ ?\w{1,20})?,\ ?
    | (?:function|def)[\w ]{0,40}\([\w$, ]{0,80} )\Z"""
)
AFTER_DECLARED = re.compile(r"(?:, \w{1,30}){0,9}(?: ?:?=[^=]|: |\) ?=>)")


def defines(code: str, entry_point: str) -> bool:
    # Each language has its own style: twoSum, two_sum, TwoSum.
    name = "(?i:{})".format("_?".join(map(re.escape, entry_point.replace("_", ""))))
    forms = (
        rf"\b(?:def|fn|func?|function|class|struct|type)\s{{1,9}}{name}\b",
        rf"\b(?:var|let|const)\s{{1,9}}{name}\b[^=\n]{{0,200}}=",
        rf"[\w>\]*&?][ *&]{name}\s?\([^(){{}};]{{0,500}}\)[\w\s,]{{0,99}}(?:\{{|=>)",
        rf"\}} ?{name};",  # C's typedef
    )
    return bool(re.search("|".join(forms), code_only(code)))


def as_whole(code: str, question: Question) -> str:
    """Puts a body under its signature, and a method in its class."""
    starter = question.starter_code
    imports, rest = "".join(IMPORT.findall(code)), IMPORT.sub("", code).strip("\n")
    if len(parts := BODY_SLOT.split(starter)) == 2 and (closed := _closed_levels(rest, question)):
        still_open = parts[1].strip("\n").split("\n")[closed:]
        return "\n".join([imports + parts[0] + rest, *still_open, ""])
    if re.search(r"\bSolution\b", code_only(code)):
        return code
    rest = textwrap.dedent(rest)
    if not defines(code, question.entry_point):
        if len(parts) != 2:  # a design class has a body for each method
            return code
        return imports + BODY_SLOT.sub(lambda slot: textwrap.indent(rest, slot[0]), starter)
    if (container := CONTAINER.search(starter)) and question.language != "php":
        return (
            f"{imports}{container[0]}{textwrap.indent(rest, '    ')}\n{starter.rstrip().splitlines()[-1]}\n"
        )
    return code


def _closed_levels(body: str, question: Question) -> int:
    """How much of the starter code a body closes by itself: 1 for its function, 2 for the class too."""
    if question.language == "ruby":
        inside, *after = re.split(r"(?m)^end\b", body, maxsplit=1)
        return int(bool(after) and not RUBY_OPENING.search(inside))
    code = code_only(body)
    depth = closed = 0
    for brace in BRACE.finditer(code):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth >= -closed:
            continue
        # A brace in the middle of a line may be in a regular expression.
        if not closed and (
            not ALONE_AT_AN_END.match(code, brace.end())
            or defines(body[: brace.start()], question.entry_point)
        ):
            return 0
        closed += 1
    return closed


def with_what_it_lacks(code: str, earlier: Sequence[str]) -> str:
    """Puts before it, whole, the blocks that declare a name which it uses, and those that work on that."""
    supplies = {block: set(DECLARATION.findall(code_only(block))) for block in earlier}
    offered = {name for names in supplies.values() for name in names}
    lacking = _lacking(code, offered)
    taken: set[str] = set()
    between: list[str] = []
    for block in reversed(earlier):
        if supplied := lacking & supplies[block]:
            taken |= {block, *(each for each in between if supplied & set(NAME.findall(each)))}
            lacking = (lacking | _lacking(block, offered)) - supplies[block]
        elif not IMPORT.sub("", f"{block}\n").strip() and not IMPORT.search(code):
            taken.add(block)
        else:
            between.append(block)
    return "\n\n".join([*(block for block in earlier if block in taken), code])


def _lacking(code: str, names: set[str]) -> set[str]:
    """Those that it uses, and surely does not declare."""
    code = code_only(code)
    found = [each for each in NAME.finditer(code) if each[0] in names]
    return {each[0] for each in found} - {
        each[0]
        for each in found
        if BEFORE_DECLARED.search(code, max(0, each.start() - 130), each.start())
        or AFTER_DECLARED.match(code, each.end())
    }
