"""What the words of a stdio statement say about how its answers must be compared.

`python -m benchmarks.fair_judging` measures these rules on labelled statements.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

MAX_SENTENCE_LENGTH = 400  # keeps the patterns quick on a line of data


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns))


HEADING = any_of(
    r"#{1,4} +(\w.*)",
    r"\W{0,8}((?:in|out)put(?: (?:format|specification|description))?|notes?|explanations?)\W{0,8}$",
    r"\W{0,8}((?:example|sample)s?\b.{0,20})$",
)
EXAMPLE = ("example", "sample")
PRINT = r"(?:print(?:ing)?|output(?:ting)?|display|write|report|return)"
PRINTED = r"(?:printed|output|outputted|displayed|written|listed|reported)"

INTERACTIVE = any_of(
    r"\b(?:this|it) is an interactive (?:problem|task)|\b(?:this|the) (?:problem|task) is interactive",
    r"^interaction(?: protocol| format)?$",
    r"\b(?:fflush ?\(stdout\)|idleness limit exceeded)",
    r"\b(?:forget to|remember to|must|have to|need to|should) flush\b.*\b(?:output|stdout)",
)

BOTH_CASES = (
    r"(?:upper|lower|capital|small)[- ]?(?:case)?(?: letters?)?,? (?:or|and|as well as|/) (?:in )?"
    r"(?:upper|lower|capital|small)"
)
ANY_CASE = any_of(
    rf"\b(?:{PRINT}|{PRINTED})\b(?:(?!\bif\b).)*\b(?:any|arbitrary|either|whichever|whatever) "
    r"(?:letters?'?s? )?(?:case|register|capitali[sz]ation)\b",
    rf"\b(?:can|may|free to|allowed to) (?:{PRINT}|be {PRINTED})\b.*\b{BOTH_CASES}",
    r"\b(?:letters?|characters?|answers?) (?:\w+ ){0,4}(?:can|may) be (?:\w+ )?in (?:any|either) case",
    r"\b(?:checker|judge|output|answers?|responses?)\b(?: \w+){0,3} (?:case[- ]insens|not case[- ]sens)",
    r"\b(?:yes|no)\b.*\b(?:case[- ]insensitive|in any case\b(?!,? print))",
    r"\b(?:case|capitali[sz]ation) of\b.*\b(?:output|answer|print).*(?:not|n't) (?:matter|important)",
    r"^(?!.*(?:\bnot\b|n't|wrong|incorrect)).*\byes\b.*\byes\b.*\b(?:recogni[sz]ed|treated|considered|accepted)\b",
    r"\b(?:checker|judge) ignores (?:the )?(?:letter )?case\b",
    rf"\b(?:output|answer) (?:can|may) be (?:\w+ ){{0,2}}{BOTH_CASES}|^both {BOTH_CASES}.* accepted",
)
CASE_IS_FREE = re.compile(
    r"case[- ]insensitive\b(?! (?:order|compar|sort))|not case[- ]sensitive"
    r"|\bcase (?:does not matter|doesn't matter|is ignored)"
)

SPEAKS_OF_ERROR = re.compile(r"error|precis|accura|toleran|differ|epsilon|\bwithin\b|correct|accepted")
# As in `10^{-4}`, `10^ - 4`, `10 - 4` where the exponent was lost, `1e-4` and `0.0001`.
SMALL_NUMBER = re.compile(
    r"(?<![\d.])(?:(\d(?:\.\d+)?) ?(?:[*·⋅\u00d7]|\\cdot|\\times) ?)?10 ?\^? ?[{(]? ?- ?(\d{1,2})(?!\d| ?=)"
    r"|(?<![\w.])(\d(?:\.\d+)?e-\d{1,2}|0\.0+[15]0*)(?!\d)"
)
LEAST_DIGITS = re.compile(
    r"\b(?:at least|not? less than|(?:correct|accurate) (?:up ?)?to(?: within)?|(?:accuracy|precision) of) "
    r"(\d{1,2}|two|three|four|five|six) "
    r"(?:decimal (?:places|digits)|decimals|(?:\w+ ){1,2}after the (?:dec|point))"
)
NUMBER_WORDS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
PLAIN_SIGNS = str.maketrans("\u2212\u2013\u2019", "--'")


class Sentence(NamedTuple):
    section: str  # the heading above it, in lower case
    text: str


@dataclass(frozen=True)
class Wording:
    sentences: list[Sentence]

    @classmethod
    def of(cls, statement: str) -> "Wording":
        """Of Markdown. Marks of emphasis, quotes and mathematics are dropped."""
        plain = unicodedata.normalize("NFKC", statement).lower().translate(PLAIN_SIGNS)
        plain = re.sub(r"\\text\w*|</?sup>|[$`\"“”«»{}]|\*\*", "", plain)
        sentences, section = [], ""
        for line in plain.splitlines():
            if heading := HEADING.match(line):
                line = heading[heading.lastindex or 0].strip()
                # Within an example, `Input` and `Output` are only labels.
                if not (section.startswith(EXAMPLE) and line.startswith(("input", "output"))):
                    section = line
            for text in re.split(r"(?<!i\.e)(?<!e\.g)(?<!\.)[.!?](?:\s|$)", line):
                if words := text.split():
                    sentences.append(Sentence(section, " ".join(words)[:MAX_SENTENCE_LENGTH]))
        return cls(sentences)

    def is_interactive(self) -> bool:
        return any(INTERACTIVE.search(each.text) for each in self.sentences)

    def allows_any_case(self) -> bool:
        return any(map(ANY_CASE.search, self.outside_input())) or any(
            map(CASE_IS_FREE.search, self.on_output())
        )

    def tolerance(self) -> float:
        """The largest error that it allows a real number, or 0."""
        errors = [0.0]
        for text in self.outside_input():
            if SPEAKS_OF_ERROR.search(text):
                for factor, exponent, number in SMALL_NUMBER.findall(text):
                    errors.append(float(number or f"{factor or 1}e-{exponent}"))
        return max(error for error in errors if error <= 0.1)

    def margin(self) -> float:
        """How far off a number may be where it asks only for so many digits, or 0."""
        digits = [each for text in self.outside_input() for each in LEAST_DIGITS.findall(text)]
        return max((float(f"1e-{NUMBER_WORDS.get(each, each)}") for each in digits), default=0)

    def on_output(self) -> list[str]:
        return [each.text for each in self.sentences if each.section.startswith("output")]

    def outside_input(self) -> list[str]:
        return [each.text for each in self.sentences if not each.section.startswith("input")]
