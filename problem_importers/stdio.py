"""What the data sets of whole programs share: plain-text statements, and no checkers."""

import re
from collections.abc import Sequence

from judge_executors.problem import Case, Checker, Problem
from problem_importers.review import DEFAULT_TOLERANCE, reviewed

DECIMAL = re.compile(r"(?<!\S)-?\d*\.\d+(?:[eE][-+]?\d+)?(?!\S)")
HEADING = re.compile(r"^-{4,} *([^-\n][^\n]{0,60}?) *:? *-{4,}:? *$", re.MULTILINE)
BARE_HEADING = re.compile(
    r"(?:input|output|constraints|notes?|explanation|(?:example|sample)s?(?: input| output)?(?: #?\d+)?):?",
    re.IGNORECASE,
)
EXAMPLE_TITLE = re.compile(r"example|sample", re.IGNORECASE)
LABEL = re.compile(r"^\s*(?:sample )?(?:input|output)\b(?: ?#?\d+ ?:| ?:)?", re.IGNORECASE)


def problem_of(task_id: str, plain_statement: str, cases: Sequence[Case]) -> Problem:
    """Raises ValueError if it cannot be judged."""
    statement, checker = as_markdown(plain_statement), checker_for(cases)
    examples = _example_count(statement, cases)
    return reviewed(Problem(task_id, statement, usable(cases), checker=checker, example_count=examples))


def usable(cases: Sequence[Case]) -> tuple[Case, ...]:
    if not cases:
        raise ValueError("it has no tests")
    if not any(case.output.strip() for case in cases):
        raise ValueError("its tests expect no output, so an empty program would pass")
    return tuple(cases)


def checker_for(cases: Sequence[Case]) -> Checker:
    has_reals = any(DECIMAL.search(case.output) for case in cases)
    return Checker("tokens", {"tolerance": DEFAULT_TOLERANCE} if has_reals else {})


def _example_count(statement: str, cases: Sequence[Case]) -> int:
    """How many of the first cases the statement shows, each input followed by its output."""
    examples = "".join(re.split(r"(?im)^## (?:example|sample).*", statement)[1:])
    lines = (line for line in examples.splitlines() if not line.startswith("```"))
    shown = f" {' '.join(word for line in lines for word in LABEL.sub('', line).split())} "
    for count, case in enumerate(cases):
        if len(case.input) + len(case.output) > 2 * len(examples):
            return count
        _, is_shown, rest = shown.partition(f" {' '.join(case.input.split() + case.output.split())} ")
        if not is_shown:
            return count
        shown = f" {rest}"
    return len(cases)


def as_markdown(plain_statement: str) -> str:
    """Turns `-----Input-----` into a heading, and keeps the layout of examples."""
    text = plain_statement.replace("\r\n", "\n")
    opening, *sections = HEADING.split(text if HEADING.search(text) else _with_marked_headings(text))
    parts = [opening.strip()]
    for title, body in zip(sections[::2], sections[1::2], strict=True):
        body = body.strip("\n")
        if body and EXAMPLE_TITLE.match(title) and "```" not in body:
            body = f"```\n{body}\n```"
        parts += [f"## {title}", body]
    return "\n\n".join(filter(None, parts)) + "\n"


def _with_marked_headings(text: str) -> str:
    """Some sets give a heading as a bare line. Within an example, `Input` and `Output` are only labels."""
    lines = text.split("\n")
    is_in_example = False
    for at, title in enumerate(map(str.strip, lines)):
        if BARE_HEADING.fullmatch(title) and not (is_in_example and LABEL.fullmatch(title)):
            is_in_example = bool(EXAMPLE_TITLE.match(title))
            lines[at] = f"-----{title}-----"
    return "\n".join(lines)
