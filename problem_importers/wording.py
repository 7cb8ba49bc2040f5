"""What the words of a stdio statement say about how its answers must be compared.

`python -m benchmarks.fair_judging` measures these rules on labelled statements.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

MAX_SENTENCE_LENGTH = 400  # keeps the patterns quick on a line of data


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns))


HEADING = _any_of(
    r"#{1,4} +(\w.*)",
    r"\W{0,8}((?:in|out)put(?: (?:format|specification|description))?|notes?|explanations?)\W{0,8}$",
    r"\W{0,8}((?:example|sample)s?\b.{0,20})$",
)
EXAMPLE = ("example", "sample")
PRINT = r"(?:print(?:ing)?|output(?:ting)?|display|write|report|return)"
PRINTED = r"(?:printed|output|outputted|displayed|written|listed|reported)"

INTERACTIVE = _any_of(
    r"\b(?:this|it) is an interactive (?:problem|task)|\b(?:this|the) (?:problem|task) is interactive",
    r"^interaction(?: protocol| format)?$",
    r"\b(?:fflush ?\(stdout\)|idleness limit exceeded)",
    r"\b(?:forget to|remember to|must|have to|need to|should) flush\b.*\b(?:output|stdout)",
)

BOTH_CASES = (
    r"(?:upper|lower|capital|small)[- ]?(?:case)?(?: letters?)?,? (?:or|and|as well as|/) (?:in )?"
    r"(?:upper|lower|capital|small)"
)
ANY_CASE = _any_of(
    rf"\b(?:{PRINT}|{PRINTED})\b(?:(?!\bif\b).)*\b(?:any|arbitrary|either|whichever|whatever) "
    r"(?:letters?'?s? )?(?:case|register|capitali[sz]ation)\b",
    rf"\b(?:can|may|free to|allowed to) (?:{PRINT}|be {PRINTED})\b.*\b{BOTH_CASES}",
    r"\b(?:letters?|characters?|answers?) (?:\w+ ){0,4}(?:can|may) be (?:\w+ )?in (?:any|either) case",
    r"\b(?:checker|judge|output|answers?|responses?)\b(?: \w+){0,3} (?:case[- ]insens|not case[- ]sens)",
    r"\b(?:yes|no)\b.*\b(?:case[- ]insensitive|in any case\b(?!,? print))",
    r"\b(?:case|capitali[sz]ation) of\b.*\b(?:output|answer|print).*(?:not|n't) (?:matter|important)",
    r"\byes\b.*\byes\b.*\b(?:recogni[sz]ed|treated|considered|accepted)\b",
)
CASE_IS_FREE = re.compile(r"case[- ]insensitive|not case[- ]sensitive|\bcase (?:does not|doesn't) matter")

SPEAKS_OF_ERROR = re.compile(r"error|precis|accura|toleran|differ|epsilon|\bwithin\b|correct|accepted")
# As in `10^{-4}`, `10^ - 4`, `10 - 4` where the exponent was lost, `1e-4` and `0.0001`.
SMALL_NUMBER = re.compile(
    r"(?<![\d.])(?:(\d(?:\.\d+)?) ?(?:[*·⋅\u00d7]|\\cdot|\\times) ?)?10 ?\^? ?[{(]? ?- ?(\d{1,2})(?!\d)"
    r"|(?<![\w.])(\d(?:\.\d+)?e-\d{1,2}|0\.0+[15]0*)(?!\d)"
)
# Fewer digits than four are a format, to be followed exactly.
LEAST_DIGITS = re.compile(
    r"\b(?:at least|no[t]? less than|correct (?:up ?)?to|accurate (?:up ?)?to|(?:accuracy|precision) of) "
    r"([4-9]|1\d|four|five|six) (?:\w+ ){0,2}?(?:digits|places|decimals|signs)\b"
)
NUMBER_WORDS = {"four": 4, "five": 5, "six": 6}

# Before the verb that says what is asked for.
TASK = r"(?:^|\b(?:(?<!able )(?<!possible )to|and|please|you|must|should|help \w+|if so|if it \w+),? )"
MANY = r"(?:multiple|several|many|more than (?:one|1)|a few|various|two or more|ties?)"
NO_ANSWER = r"(?! (?:extra|additional|other|more|space|blank|leading|trailing|(?:\w+ )?(?:case|register)\b))"
# Of `yEs` for `YES`, "also accepted" speaks of the letter case.
WITHOUT_YES = r"^(?!.*\byes\b).*"
SAYS_ANY = _any_of(
    rf"\b(?:{PRINT}|provide|construct|restore) (?:just |out )?"
    rf"(?:any(?:one)?|an arbitrary|whichever|either one)\b{NO_ANSWER}",
    rf"\b(?:{PRINT}|show|construct|find) one (?:such|possible|valid|of the (?:possible|valid|optimal))\b",
    rf"\b{MANY} (?:\w+ ){{0,2}}(?:answers|solutions|outputs)\b.*\bany ?(?:one)?(?: of them)?$",
    rf"\b(?:if|when|in case)\b.*\b{MANY}\b.*\b(?:{PRINT}|find|give) "
    r"(?:any|anyone|an arbitrary|arbitrary|either|whichever|one of them|just one|only one)\b",
    rf"\b(?:if|when|in case)\b.*\b{MANY}\b.*\b(?:any ?(?:one)?|either|each|all)\b(?: \w+){{0,4}} "
    rf"(?:will do|would do|suffice|(?:can|may) be {PRINTED}"
    r"|(?:is|are|will be) (?:fine|ok|accept|allowed|valid))",
    r"\bany (?!case|answer (?:with|within|whose))(?:\S+ ){0,12}(?:will|would|shall|is|are)(?: also)?(?: be)? "
    r"(?:accepted|acceptable|(?:considered|judged|treated|regarded)(?: as)? correct)",
    rf"\bany (?:one )?(?:of them|of these|\w+ (?:answer|solution)) (?:can|may) be {PRINTED}",
    r"(?:\bnot|n't) (?:need|have|required|necessary|obliged) to (?:be )?(?:minim|maximi)",
    r"\bno need to (?:minimi[sz]e|maximi[sz]e)",
    r"\b(?:answer|output)s? (?:may|might|need) not be unique",
    rf"{WITHOUT_YES}\b(?:answer|output|solution)s?\b.*\b(?:also|too) (?:be )?(?:accepted|acceptable)",
    rf"{WITHOUT_YES}\b(?:will|would) (?:also be|be also) (?:accepted|(?:considered|judged)(?: as)? correct)",
    r"\b(?:is|are|be) also (?:an? )?(?:valid|correct|acceptable|accepted|possible) (?:outputs?)\b",
    r"\b(?:another|other) (?:valid|correct|acceptable|accepted|possible) outputs?\b",
    r"\bspecial judge\b|\bchallenge problem\b",
)
# A statement may say this of a step on the way, so it counts only where a thing is printed.
CHOOSES_ANY = _any_of(
    rf"{TASK}find (?:any|an arbitrary)\b(?!.*\b(?:then|after that)\b)",
    rf"\b(?:if|when|in case)\b.*\b{MANY}\b.*\b(?:choose|pick|select) (?:any|an arbitrary|either|whichever)",
)
FREE_ORDER = r"in (?:any|an arbitrary|arbitrary|whatever|whichever) (?:\w+ )?order\b"
SAYS_ANY_ORDER = _any_of(
    rf"\b(?:{PRINT}|{PRINTED})\b.*\b{FREE_ORDER}",
    rf"\border\b.*\b(?:{PRINT}|{PRINTED})\b.*(?:not|n't) (?:matter|important)",
)
IN_ANY_ORDER = re.compile(rf"\b{FREE_ORDER}|\border\b.*(?:(?:not|n't) matter|\bis arbitrary|not important)")
DENIAL = re.compile(
    rf"(?:\bnot|n't|\bnever|\bwithout|\bunable to|\bfails? to) (?:\w+ )?(?:{PRINT}|find)\w* any"
)
OF_ROUNDING = re.compile(r"\berror\b|precision|\bdiffers?\b|decimal")

# An answer that is a thing, such as a colouring, and not a figure about it.
PRINTS_A_THING = _any_of(
    r"\b(?:next|second|following|subsequent|another|other) (?:\S+ ){0,3}(?:lines?|one)\b",
    r"\bfollowed by\b|\bthen,? (?:you should )?(?:print|output|\S+ lines)",
    r"(?<!\ba)(?<!\bsingle)(?<!\bone) (?:\S+ )?(?:integers|numbers|characters|letters|indices|words)\b",
    r"\b(?:string|permutation|sequence|array|matrix|grid|table|graph|tree|path|description)s?\b",
)
PRINTS_A_FIGURE = _any_of(
    r"\bmodulo\b|\bmod\b|\bquer(?:y|ies)\b|\banswers? (?:to|for) the\b|\bnumber of ways\b",
    r"\b(?:single|one|only|an?) (?:\S+ )?(?:integer|number)\b[^.]*\.?$",
)
MEASURE = re.compile(
    r"(?:\b(?:print|output|contain|denoting|representing)|[-—:,]) (?:the )?"
    r"(?:minim|maxim|smallest|largest|least|number of|count|total|sum|probability|expected|area)"
)
ASKS_FOR_A_THING = _any_of(
    rf"{TASK}(?:construct|restore|reconstruct|recover|come up with) "
    r"(?:an?|such|one|some|two)\b",
    rf"{TASK}find (?:such|one|some|an? (?:\S+ ){{1,5}}(?:such|so) that"
    r"|an? (?:valid|possible|suitable|way|permutation|sequence|string|set|subset|pair|path|arrangement))\b",
    r"^(?!.*\b(?:minim|maxim)).*"
    r"\bor (?:to )?(?:determine|say|report|state|tell|claim|find out|decide|indicate|detect)\b.{0,30}"
    r"\b(?:impossible|not possible|no such|(?:not|n't) exist|no solution|no way|none|cannot|can't)",
    r"\b(?:is|are|be) also (?:an? )?(?:valid|correct|acceptable|possible)\b",
    r"\b(?:another|other) (?:valid|correct|possible) (?:answer|solution)",
)
THEN = (
    r"(?:followed by|and then|(?:then|after that),? (?:print|output)"
    r"|(?:next|second|following) (?:\S+ ){0,3}(?:lines?|one)\b)"
)
SHOWS_HOW = _any_of(
    rf"\b(?:yes|possible)\b.{{0,120}}?\b{THEN}",
    r"\b(?:if|in case)\b[^.]{0,30}\byes\b,? (?:\w+ ){0,3}(?:print|output) "
    r"\S+ (?:\S+ )?(?:integers|numbers|lines)",
    rf"\b(?:minim|maxim|smallest|largest|shortest|longest|least)[^.]*[.,][^.]{{0,30}}\b{THEN}"
    r"[^.]{0,40}\b(?:integers|numbers|indices|pairs|descri|each line)",
    # Bounds on what is printed, which only a checker needs.
    r"\([^()]{0,20}(?:≤|\\leq?|<=) ?(?![ijkt]\b)[a-z][^()]{0,30}(?:≤|\\leq?|<=)[^()]*\)",
    r"\b(?:answer|solution|output) (?:is|will be) (?:considered )?(?:correct|valid|accepted) if\b"
    r"(?![^.]*(?:error|differ|precis|10))",
)
PER_QUERY = re.compile(r"\b(?:each|every|per) (?:\w+ )?(?:query|question|request)|\bmodulo\b")
FIXES_ONE_ANSWER = re.compile(
    r"lexicograph|\bunique|\b(?:exactly|only) one (?:such|valid|possible|answer|solution|way)"
    r"|\b(?:print|output) (?:all|these)\b.*\b(?:ascending|increasing|descending|decreasing|sorted)\b"
    rf"|\b{MANY}\b.*\b(?:{PRINT}|choose|find)\b.*\b(?:smallest|largest|least|greatest|minim|maxim|first|last|\w+est\b)"
)


class Sentence(NamedTuple):
    section: str  # the heading above it, in lower case
    text: str


@dataclass(frozen=True)
class Wording:
    sentences: list[Sentence]

    @classmethod
    def of(cls, statement: str) -> "Wording":
        """Of Markdown. Marks of emphasis, quotes and mathematics are dropped."""
        plain = re.sub(r"\\text\w*|[$`\"“”«»{}]|\*\*", "", statement.lower().replace("\u2212", "-"))
        sentences, section = [], ""
        for line in plain.replace("\u2019", "'").splitlines():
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
        return any(map(ANY_CASE.search, self._outside_input())) or any(
            map(CASE_IS_FREE.search, self._on_output())
        )

    def tolerance(self) -> float:
        """The largest error that it allows a real number, or 0."""
        errors = [0.0]
        for text in self._outside_input():
            if SPEAKS_OF_ERROR.search(text):
                for factor, exponent, number in SMALL_NUMBER.findall(text):
                    errors.append(float(number or f"{factor or 1}e-{exponent}"))
            if OF_ROUNDING.search(text) or "point" in text:
                errors += [float(f"1e-{NUMBER_WORDS.get(each, each)}") for each in LEAST_DIGITS.findall(text)]
        return max(error for error in errors if error < 0.1)

    def allows_several_answers(self) -> bool:
        unrelated = (ANY_CASE, OF_ROUNDING, DENIAL)
        texts = [text for text in self._outside_input() if not any(each.search(text) for each in unrelated)]
        if any(SAYS_ANY.search(text) or SAYS_ANY_ORDER.search(text) for text in texts):
            return True
        output = ". ".join(self._on_output())[: 5 * MAX_SENTENCE_LENGTH]
        if IN_ANY_ORDER.search(output):
            return True
        # A measure is the same however it is reached.
        if not PRINTS_A_THING.search(output) or (MEASURE.search(output) and not re.search(THEN, output)):
            return False
        return any(map(CHOOSES_ANY.search, texts)) or self._asks_for_any_example(output)

    def _asks_for_any_example(self, output: str) -> bool:
        """Such as a tree with some property, with no rule that picks one."""
        texts = self._outside_input()
        if any(map(FIXES_ONE_ANSWER.search, texts)):
            return False
        if SHOWS_HOW.search(output) and not PER_QUERY.search(output):
            return True
        return not PRINTS_A_FIGURE.search(output) and any(map(ASKS_FOR_A_THING.search, texts))

    def _on_output(self) -> list[str]:
        return [each.text for each in self.sentences if each.section.startswith("output")]

    def _outside_input(self) -> list[str]:
        return [each.text for each in self.sentences if not each.section.startswith("input")]
