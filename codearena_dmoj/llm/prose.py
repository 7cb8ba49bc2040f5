"""Telling sentences from code, where no fence does. A broken line of code is still code."""
# ruff: noqa: RUF001 - the letters and marks of other scripts are meant

import re
from collections.abc import Iterator
from itertools import pairwise

CODE_LINE = re.compile(
    r"""(?mx) ^[ \t]{0,80}(?:
          (?:def|class|fn|func|function|package|using|module)\ \w+\ ?(?:[(:{;.<]|$)
        | return\b | \#include | <\?php | import\ [\w.("] | from\ [\w.]+\ import\b
        | (?:puts|print|echo)\ [^\n]*[.($"]
        | (?:for|while|if)\ [^\n:]{1,200}:\ *(?:\n[ \t]|\w+\()
        | [\w.]+\([^\n]*\)\ *$ | [\w,\[\]. ]{1,80}\ [-+*]?=\ \S
    ) | [;{]$"""
)
# Their lines may be anything.
LONG_LITERAL = re.compile(
    r"""(?mx) /\*[\s\S]*?(?:\*/|\Z) | "{3}[\s\S]*?(?:"{3}|\Z) | '{3}[\s\S]*?(?:'{3}|\Z)
    | ^\{-[\s\S]*?(?:-\}|\Z) | ^=begin[\s\S]*?(?:^=end|\Z)"""
)
WRAPPER = re.compile(r"""(?<!["'])(?:</?(?:code|answer|solution)>|\[/?(?:PYTHON|CODE)\])(?!["'])""")
HEADING_OR_CAPITAL = re.compile(
    r"""(?x) (?!(?:\w{1,30},\ ?){1,9}\w{1,30}\ ?=)  # unlike `N, M = ...`
    (?:\*\*|\#{2,}\ |\d+[.)]\ |[-*>]\ |[A-Z][a-z']*[,!.:]?(?:\ [A-Za-z`]|$))(?!.*[;{(]$)"""
)
LEFT_OF_A_FENCE = re.compile(r"(?i)[-=*_]{3,}|`{2,}[\w+#]*|python3?|cpp|c\+\+|(?:java|type)script|java|rust")
# A greeting, a label such as `answer (python):`, or a sentence that opens like `ok, so`.
REMARK = re.compile(
    r"(?i)(?:sure|ok|okay|yes|thanks|thx|merci|gracias|done!)|[a-z ]+ \([\w+# ]+\):|\w+, \w+ \w[^=]*"
)
COMMENT = re.compile(r"(?:#|//|--).*")
QUOTED = re.compile(r"""`[^`]*`|"[^"]*"|(?<!\w)'[^']*'""")
WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
OPERATOR = re.compile(r"[=<>()\[\]{};$|&*+%@\\]")
# In any of the languages. Words that start sentences as often, such as "let" and "use", are left out.
KEYWORD = re.compile(
    "and|as|assert|async|await|begin|case|class|const|data|def|del|deriving|do|echo|elif|else|elsif|end|enum"
    "|except|extends|extern|final|finally|fn|for|from|fun|func|function|global|if|impl|implements|import|in"
    "|include|inline|instance|int|interface|is|lambda|long|match|module|namespace|newtype|not|object|of|or"
    "|package|print|private|protected|pub|public|puts|raise|require|rescue|return|static|struct|template|then"
    "|trait|type|typedef|unless|unsigned|until|using|val|var|void|when|where|while|with|yield"
)
SURE_RUN_OF_WORDS = 4
MAX_READ_LENGTH = 2000  # of a line


def code_between_prose(text: str) -> Iterator[str]:
    """Only a line at the margin can be prose."""
    text = WRAPPER.sub("\n\0\n", text)
    bare = LONG_LITERAL.sub(lambda literal: '""' + "\n " * literal[0].count("\n"), text).split("\n")
    pieces: list[list[str]] = [[]]
    braces = 0
    for line, (seen, following) in zip(text.split("\n"), pairwise([*bare, ""]), strict=True):
        seen = seen.rstrip()
        if seen == "\0" or HEADING_OR_CAPITAL.match(seen) or (braces <= 0 and _is_prose(seen, following)):
            pieces.append([])
        else:
            pieces[-1].append(line)
            braces += seen.count("{") - seen.count("}")
    return (code for piece in pieces if CODE_LINE.search(code := "\n".join(piece).strip("\n")))


def _is_prose(line: str, following: str) -> bool:
    if LEFT_OF_A_FENCE.fullmatch(line):
        return True
    if not line or line[0].isspace() or line == "try:" or following.lstrip().startswith(("|", "=", "{")):
        return False
    line = COMMENT.sub("", QUOTED.sub(lambda each: "x" if each[0][0] == "`" else "0", line[:MAX_READ_LENGTH]))
    if not (words := line.split()) or line.rstrip().endswith((";", "{", "(", "[", "\\")):
        return False
    is_punctuated, is_plain = words[-1][-1] in ".:!?。：！？…", not OPERATOR.search(line)
    starts_as_code = bool(KEYWORD.fullmatch(re.split(r"\W", line, maxsplit=1)[0]))
    if not starts_as_code and REMARK.fullmatch(line.rstrip()):
        return True
    run = _longest_run(words)
    if starts_as_code:
        return run >= SURE_RUN_OF_WORDS or (run >= 2 and is_plain and is_punctuated and len(words) > 4)
    if re.match(r"[^\W\d][\w.,\[\] ]{0,80}[-+*/:]?=|\w+ ::", line) and not is_punctuated:
        return False
    if not line.isascii() and (is_plain or is_punctuated) and not re.search(r"[ -~][：；]$", line):
        return True
    if not is_plain:
        return run >= SURE_RUN_OF_WORDS or (run >= 2 and words[-1][-1] in ".!?")
    return (is_punctuated and run >= 1) or (run >= 2 and len(words) >= 3 and "import" not in words)


def _longest_run(words: list[str]) -> int:
    """Of names with only spaces between them, which code hardly has."""
    longest = run = 0
    for word in words:
        bare = word.rstrip(",.:!?：")
        run = run + 1 if WORD.fullmatch(bare) and not KEYWORD.fullmatch(bare) else 0
        longest = max(longest, run)
        run *= bare == word
    return longest
