"""A statement's own commands, such as `\\newcommand{\\maxn}{10^5}`, which often hold its limits."""

import re

MAX_ROUNDS = 8
MAX_DEPTH = 6

BRACED = r"[^{}\\]|\\."
for _ in range(MAX_DEPTH):
    BRACED = rf"[^{{}}\\]|\\.|\{{(?:{BRACED})*\}}"
ARGUMENT = re.compile(rf"\s*\{{((?:{BRACED})*)\}}", re.DOTALL)
DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|def)\*?\s*\{?\\([A-Za-z]+)\}?\s*"
    rf"(?:\[(\d)\]|(?:#(\d))*){ARGUMENT.pattern}",
    re.DOTALL,
)
COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)


def expanded(latex: str, max_length: int) -> str:
    """Raises ValueError if it grows past `max_length`, as commands that use each other can."""
    macros = {each[1]: (int(each[2] or each[3] or 0), each[4]) for each in DEFINITION.finditer(latex)}
    latex = DEFINITION.sub("", latex)
    for _ in range(MAX_ROUNDS if macros else 0):
        before, latex = latex, _expanded_once(latex, macros, max_length)
        if latex == before:
            break
    return latex


def _expanded_once(latex: str, macros: dict[str, tuple[int, str]], room: int) -> str:
    pieces, end = [], 0
    for command in COMMAND.finditer(latex):
        if command.start() < end or command[1] not in macros:
            continue
        pieces.append(latex[end : command.start()])
        (count, body), end = macros[command[1]], command.end()
        for number in range(1, count + 1):
            if argument := ARGUMENT.match(latex, end):
                _check(room - body.count(f"#{number}") * len(argument[1]))
                body, end = body.replace(f"#{number}", argument[1]), argument.end()
        pieces.append(f"{{{body}}}")
        _check(room := room - len(body))
    return "".join(pieces) + latex[end:]


def _check(room: int) -> None:
    if room < 0:
        raise ValueError("its statement's own commands make it too long")
