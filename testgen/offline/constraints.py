"""Reading a statement's list of constraints. One line that is not understood refuses the whole problem."""

import re
from itertools import pairwise, product
from typing import Any

from judge_executors.problem import Problem
from testgen.candidates import CONSTRAINTS, examples_of, shortened, values_in
from testgen.errors import CannotGenerate
from testgen.offline.bounds import Bounds
from testgen.offline.phrases import TERM, read_phrase
from testgen.offline.rules import Comparison, Rules
from testgen.offline.terms import INDEXES, NotUnderstood, canonical, item_type, names_in

MAX_LINES = 60
MAX_LINE_LENGTH = 300
FIELDS = re.compile(r"(\w+)\[[a-z]\] ==? \[(\w+(?:, ?\w+)+)\]")
OPERATOR = re.compile(r"(<=|>=|==|!=|<|>)")
# Promises that the text makes apart from its list of constraints.
PROMISE = re.compile(
    r"(?i)guarantee|generated (?:such|so|in)|(?:may|can) assume|binary search tree"
    r"|(?:complete|perfect) binary"
    r"|(?<!un)(?<!dis)connected,? (?:\w+ ){0,2}graph|acyclic|\bis rotated|valid parenthes"
)
ABOUT_THE_ANSWER = re.compile(r"(?i)fits? in|32.bit|64.bit")


def rules_of(problem: Problem) -> Rules:
    """Raises `CannotGenerate` unless the statement tells all that makes an input valid."""
    if not problem.signature or problem.signature.is_design:
        raise _cannot_tell("it has no validator, and only a plain function's constraints can be read")
    *before, listed = CONSTRAINTS.split(_plain(problem.statement))
    listed = re.split(r"(?im)^\W*(?:follow.?up|note:)", listed)[0]
    lines = [re.sub(r"^[-*+] ", "", line.strip()).strip(". ") for line in listed.split("\n")]
    if not before or not any(lines) or len(list(filter(None, lines))) > MAX_LINES:
        raise _cannot_tell("it has neither a validator nor a list of constraints")
    task = re.split(r"(?im)^\W*example\b", before[0])[0]
    rules = Rules({each.name: each.type for each in problem.signature.function.parameters})
    if set(rules.parameters) & set(INDEXES):
        raise _cannot_tell("a parameter is named like an index")
    for line in filter(None, lines):
        try:
            if len(line) > MAX_LINE_LENGTH:
                raise NotUnderstood
            if not FIELDS.fullmatch(line):
                _read(_as_python(line, task + listed, rules, has_lost_exponents="^" not in listed), rules)
        except NotUnderstood:
            raise _cannot_tell(f'the constraint "{shortened(line)}" is not understood') from None
    _define_sizes(rules, task)
    _keep_promises(rules, task, [values_in(case.input) for case in examples_of(problem)])
    return rules


def _cannot_tell(reason: str) -> CannotGenerate:
    return CannotGenerate(f"cannot tell which inputs are valid: {reason}")


def _plain(markdown: str) -> str:
    text = (
        re.sub(r"\*\*|[`\r\u200b]", "", markdown).replace("\xa0", " ").replace("≤", "<=").replace("≥", ">=")
    )
    return re.sub(r"\\([*_<>\[\]])", r"\1", text)


def _as_python(line: str, statement: str, rules: Rules, has_lost_exponents: bool) -> str:
    if has_lost_exponents:  # plain text made from HTML has 105 for 10^5
        line = re.sub(r"(?<![\w.])10([3-9]|1[0-8])\b", r"10^\1", line)
        line = re.sub(r"(?<=-)231\b|\b231(?= - 1)", "2^31", line)
    line = re.sub(r"(?<=\d)\^(?=\d)", "**", line)
    for whole, names in FIELDS.findall(statement):
        for at, name in enumerate(re.split(", ?", names)):
            if name not in rules.parameters:
                line = re.sub(rf"\b{name}\b", f"{whole}[i][{at}]", line)
    for name in rules.parameters:  # a statement may write K for k
        if name.upper() not in rules.parameters and OPERATOR.search(line):
            line = re.sub(rf"\b{name.upper()}\b", name, line)
    nodes = [f"{name}[i]" for name, type_ in rules.parameters.items() if type_ in ("ListNode", "TreeNode")]
    line = re.sub(r"\b[Nn]ode\.val\b", ", ".join(nodes), line)
    return re.sub(rf"({TERM})\.(?:length|size)\b(?:\(\))?", r"len(\1)", line)


def _read(line: str, rules: Rules) -> None:
    parts = OPERATOR.split(re.sub(r"(?i)^the input is generated such that ", "", line))
    if len(parts) == 1:
        return read_phrase(re.sub(r" \(i\.e\..*\)$", "", line), rules)
    groups = list(map(_listed_in, parts[::2]))
    for operator, (lefts, rights) in zip(parts[1::2], pairwise(groups), strict=True):
        for pair in product(lefts, rights):
            left, right = canonical(*pair)
            if ">" in operator:
                left, right = right, left
            rules.comparisons.append(Comparison(left, operator.replace(">", "<"), right))
    return None


def _listed_in(text: str) -> list[str]:
    """Split at the commas that are outside all brackets."""
    items: list[str] = []
    for piece in text.split(","):
        if items and items[-1].count("(") > items[-1].count(")"):
            items[-1] += f",{piece}"
        else:
            items.append(piece)
    return items


def _define_sizes(rules: Rules, task: str) -> None:
    """A name that is no parameter must be tied to a length, as in `nums.length == 2 * n`."""
    mentioned = [name for each in rules.comparisons for name in sorted(names_in(f"{each.left} {each.right}"))]
    for name in dict.fromkeys(name for name in mentioned if name not in rules.parameters):
        stated = re.findall(rf"(\w+),? of (?:length|size) {name}\b(?! ?[-+*/x])(?! and [a-z]\b)", task)
        rules.comparisons += [
            Comparison(name, "==", f"len({each})") for each in stated if each in rules.parameters
        ]
        equalities = [(each.left, each.right) for each in rules.comparisons if each.operator == "=="]
        for formula, length in [*equalities, *(pair[::-1] for pair in equalities)]:
            is_linear = re.fullmatch(rf"(\d+ \* )?{name}( [+-] \d+)?", formula)
            if is_linear and re.fullmatch(rf"len\({TERM}\)", length):
                at_0, at_1 = (Bounds(rules).of_expression(formula, {name: value})[0] for value in (0, 1))
                first = re.sub(r"\[[a-z]\w*\]", "[0]", length)
                rules.sizes[name] = f"({first} - {at_0}) // {at_1 - at_0}"
                break
        else:
            raise _cannot_tell(f'its constraints speak of "{name}", which is not a parameter or a length')


def _keep_promises(rules: Rules, task: str, examples: list[Any]) -> None:
    """Where the text may promise something and all examples have it, new inputs must have it too."""
    sentences = re.split(r"\.\s|\n", task)
    for sentence in sentences:
        if PROMISE.search(sentence) and not ABOUT_THE_ANSWER.search(sentence):
            try:
                read_phrase(sentence.strip(". "), rules)
            except NotUnderstood:
                raise _cannot_tell(f'its text promises more: "{shortened(sentence.strip())}"') from None
    for at, (name, type_) in enumerate(rules.parameters.items()):
        if not item_type(type_) or type_ == "TreeNode" or not all(examples):
            continue
        values = [list(example[at]) for example in examples]
        about = " ".join(
            s for s in sentences if re.search(rf"\b{name}\b", s) and not re.match(r"\W*Return", s)
        )
        if re.search(r"sorted|non-decreasing|ascending", about) and all(v == sorted(v) for v in values):
            rules.ascending.append(name)
        are_distinct = all(len(set(map(repr, each))) == len(each) for each in values)
        if re.search(r"distinct|unique|permutation", about) and are_distinct:
            rules.distinct.append(name)
        if name.startswith("edges") and re.search(r"\btrees?\b", task):
            rules.trees.append(name)
