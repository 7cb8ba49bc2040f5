"""The default comparisons of Kattis and DMOJ. With a tolerance, even integers need only be near."""

import re

NUMBER = re.compile(rb"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")


def check(
    output: bytes,
    expected: bytes,
    ignore_case: bool = False,
    keeps_lines: bool = False,
    keeps_spaces: bool = False,
    absolute: "float | None" = None,
    relative: "float | None" = None,
    **_: object,
) -> bool:
    """Blank lines count only if it `keeps_spaces`. A number may be within either tolerance."""
    if ignore_case:
        output, expected = output.lower(), expected.lower()
    given, wanted = (_words(each, keeps_lines, keeps_spaces) for each in (output, expected))
    if given == wanted or (absolute is None and relative is None) or len(given) != len(wanted):
        return given == wanted
    return all(
        word == wanted[at] or _is_near(word, wanted[at], absolute or 0, relative or 0)
        for at, word in enumerate(given)
    )


def _words(text: bytes, keeps_lines: bool, keeps_spaces: bool) -> list[bytes]:
    if keeps_spaces:
        return re.split(rb"(\s+)", text)
    if keeps_lines:
        return [word for line in text.splitlines() if line.strip() for word in (*line.split(), b"\n")]
    return text.split()


def _is_near(given: bytes, wanted: bytes, absolute: float, relative: float) -> bool:
    if not (NUMBER.fullmatch(given) and NUMBER.fullmatch(wanted)):
        return False
    error = abs(float(given) - float(wanted))
    return error < float("inf") and error <= max(absolute, relative * abs(float(wanted)))
