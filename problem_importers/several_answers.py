"""Whether the words of a stdio statement allow several right answers."""

import re

from problem_importers.wording import MAX_SENTENCE_LENGTH, PRINT, PRINTED, Sentence, Wording, any_of

# Before the verb that says what is asked for.
TASK = r"(?:^|\b(?:(?<!able )(?<!possible )to|and|please|you|must|should|help \w+|if so|if it \w+),? )"
MANY = r"(?:multiple|several|many|more than (?:one|1)|a few|various|two or more|ties?)"
ANY = (
    r"(?:any(?:one)?|an arbitrary|whichever|either one)\b"
    r"(?! (?:extra|additional|more|space|blank|leading|trailing|other (?:text|char|symbol|output|word|mess)"
    r"|(?:\w+ )?(?:case|register)\b|letters? in))"
)
# Of `yEs` for `YES`, "also accepted" speaks of the letter case.
WITHOUT_YES = r"^(?!.*\byes\b).*"
OFFERS_A_CHOICE = any_of(
    rf"\b{MANY} (?:\w+ ){{0,2}}(?:answers|solutions|outputs)\b.*\bany ?(?:one)?(?: of them)?$",
    rf"\b(?:if|when|in case)\b.*\b{MANY}\b.*\b(?:{PRINT}|find|give) "
    rf"(?:{ANY}|arbitrary|either|one of them|just one|only one)\b",
    rf"\b(?:if|when|in case)\b.*\b{MANY}\b.*\b(?:any ?(?:one)?|either|each|all)\b(?: \w+){{0,4}} "
    rf"(?:will do|would do|suffice|(?:can|may) be {PRINTED}"
    r"|(?:is|are|will be) (?:fine|ok|accept|allowed|valid))",
    rf"(?:not|n't) matter which (?:\w+ ){{0,3}}(?:{PRINT}|{PRINTED})",
)
SAYS_ANY = any_of(
    rf"\b(?:print(?:ing)?|output(?:ting)?|provide|construct) (?:just |out )?{ANY}",
    r"\b(?:print|output)\b.*\b(?:and|followed by) any (?:suitable|valid|such|possible|optimal)\b",
    rf"\b(?:{PRINT}|show|construct|find) one (?:such|possible|valid|of the (?:possible|valid|optimal))\b",
    r"\b(?:print|output) some \w+ .{0,20}\b(?:such|so) that",
    rf"\bany (?:one )?(?:of them|of these|\w+ (?:answer|solution)) (?:can|may) be {PRINTED}",
    r"\b(?:answer|output)s? (?:may|might|need) not be unique",
    r"\b(?:is|are|be) also (?:an? )?(?:valid|correct|acceptable|accepted|possible) (?:outputs?)\b",
    r"\b(?:another|other) (?:valid|correct|acceptable|accepted|possible) outputs?\b",
    r"\bspecial judge\b|\bchallenge problem\b",
)
# In a story, somebody may write or return any of something.
GIVES_ANY = re.compile(rf"\b(?:{PRINT}|restore) (?:just |out )?{ANY}")
ACCEPTS_OTHERS = any_of(
    r"\bany (?!case|register)(?:\S+ ){0,12}(?:will|would|shall|is|are)(?: also)?(?: be)? "
    r"(?:accepted|acceptable|(?:considered|judged|treated|regarded)(?: as)? correct)",
    r"(?:\bnot|n't) (?:need|have|required|necessary|obliged) to (?:be )?(?:minim|maximi)",
    r"\b(?:ties (?:\w+ ){1,3}|break(?:ing)? ties )arbitrarily",
    r"\bno need to (?:minimi[sz]e|maximi[sz]e)",
    rf"{WITHOUT_YES}\b(?:answer|output|solution)s?\b.*\b(?:also|too) (?:be )?(?:accepted|acceptable)",
    rf"{WITHOUT_YES}\b(?:will|would) (?:also be|be also) (?:accepted|(?:considered|judged)(?: as)? correct)",
)
# A statement may say this of a step on the way, so it counts only where a thing is printed.
CHOOSES_ANY = any_of(
    rf"{TASK}find (?:any|an arbitrary)\b(?!.*\b(?:then|after that)\b)",
    rf"\b(?:if|when|in case)\b.*\b{MANY}\b.*\b(?:choose|pick|select) (?:any|an arbitrary|either|whichever)",
)
FREE_ORDER = r"in (?:any|an arbitrary|arbitrary|whatever|whichever|no particular) (?:\w+ )?order\b"
SAYS_ANY_ORDER = any_of(
    rf"\b(?:{PRINT}|{PRINTED})\b.*\b{FREE_ORDER}",
    rf"\border\b.*\b(?:{PRINT}|{PRINTED})\b.*(?:not|n't) (?:matter|important)",
)
IN_ANY_ORDER = re.compile(rf"\b{FREE_ORDER}|\border\b.*(?:(?:not|n't) matter|\bis arbitrary|not important)")
DENIAL = re.compile(
    rf"(?:\bnot|n't|\bnever|\bwithout|\bunable to|\bfails? to) (?:\w+ )?(?:{PRINT}|find)\w* any"
)
OF_ROUNDING = re.compile(r"\berror\b|precision|\bdiffers?\b.*\b10\b|\bwithin \d|decimal (?:place|point)")
# The order of the steps, as in "the least time to visit them in any order", is not that of the answer.
STEPS = re.compile(rf"\b(?:to|if|when|by)\b(?:(?!{PRINT}).)*\border\b")

# An answer that is a thing, such as a colouring, and not a figure about it.
PRINTS_A_THING = any_of(
    r"\b(?:next|second|following|subsequent|another|other) (?:\S+ ){0,3}(?:lines?|one)\b",
    r"\bfollowed by\b|\bthen,? (?:you should )?(?:print|output|\S+ lines)",
    r"(?<!\ba)(?<!\bsingle)(?<!\bone) (?:\S+ )?(?:integers|numbers|characters|letters|indices|words)\b",
    r"\b(?:string|permutation|sequence|array|matrix|grid|table|graph|tree|path|description)s?\b",
)
PRINTS_A_FIGURE = any_of(
    r"\bmodulo\b|\bmod\b|\bquer(?:y|ies)\b|\banswers? (?:to|for) the\b|\bnumber of ways\b",
    r"\b(?:single|one|only|an?) (?:\S+ )?(?:integer|number)\b[^.]*\.?$",
)
MEASURE = re.compile(
    r"(?:\b(?:print|output|contain|denoting|representing)|[-—:,]) (?:the )?"
    r"(?:minim|maxim|smallest|largest|least|number of|count|total|sum|probability|expected|area)"
    r"|^(?:output\. )?(?:for each [^.]{0,20})?(?:print|output) (?:yes|no) if\b"
    r"(?!.*\b(?:integers|numbers|lines)\b)"
)
ASKS_FOR_A_THING = any_of(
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
SHOWS_HOW = any_of(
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


def allows_several_answers(wording: Wording) -> bool:
    """From the surest words to the weakest."""
    texts = [text for text in wording.outside_input() if not DENIAL.search(text)]
    if any(map(OFFERS_A_CHOICE.search, texts)):
        return True
    texts = [text for text in texts if not OF_ROUNDING.search(text)]
    if any(map(SAYS_ANY.search, texts)) or any(map(_frees_the_order, wording.sentences)):
        return True
    output = ". ".join(wording.on_output())[: 5 * MAX_SENTENCE_LENGTH]
    if _is_a_measure(output):
        return False
    if any(map(ACCEPTS_OTHERS.search, texts)) or any(map(GIVES_ANY.search, wording.on_output())):
        return True
    if not PRINTS_A_THING.search(output):
        return False
    return any(map(CHOOSES_ANY.search, texts)) or _asks_for_any_example(texts, output)


def frees_only_the_order(wording: Wording) -> bool:
    """Whether it has one right answer, but for the order."""
    others = [each for each in wording.sentences if not _frees_the_order(each)]
    freeing = [each.text for each in wording.sentences if _frees_the_order(each)]
    if not freeing or any(OFFERS_A_CHOICE.search(text) or CHOOSES_ANY.search(text) for text in freeing):
        return False
    rest = [Sentence("output", IN_ANY_ORDER.sub("", text)) for text in freeing]
    return not allows_several_answers(Wording(others + rest))


def _is_a_measure(text: str) -> bool:
    """Such as a least cost, or yes or no, which is the same however it is reached."""
    return bool(MEASURE.search(text)) and not re.search(THEN, text)


def _frees_the_order(sentence: Sentence) -> bool:
    pattern = IN_ANY_ORDER if sentence.section.startswith("output") else SAYS_ANY_ORDER
    return bool(pattern.search(sentence.text)) and not (
        _is_a_measure(sentence.text) and STEPS.search(sentence.text)
    )


def _asks_for_any_example(texts: list[str], output: str) -> bool:
    """Such as a tree with some property, with no rule that picks one."""
    if any(map(FIXES_ONE_ANSWER.search, texts)):
        return False
    if SHOWS_HOW.search(output) and not PER_QUERY.search(output):
        return True
    return not PRINTS_A_FIGURE.search(output) and any(map(ASKS_FOR_A_THING.search, texts))
