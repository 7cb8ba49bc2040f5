"""The same words in the same order, whatever white space is between them."""

import math
import re
from decimal import Decimal

INTEGER = re.compile(rb"[-+]?\d+")
PADDED = re.compile(rb"[-+]?0\d+")
NUMBER = re.compile(rb"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")


def check(
    output: bytes,
    expected: bytes,
    tolerance: float = 0,
    ignore_case: bool = False,
    any_order: int = 0,
    margin: "float | None" = None,
    **_: object,
) -> bool:
    """With `any_order` 1, the lines may come in any order; with 2, so may the words of each line.

    With a `margin`, even 0, numbers are compared by their exact values, and may be that far apart.
    """
    if ignore_case:
        output, expected = output.lower(), expected.lower()
    if not any_order:
        return _is_same(output.split(), expected.split(), tolerance, margin)
    given, wanted = _sorted_lines(output, any_order), _sorted_lines(expected, any_order)
    return len(given) == len(wanted) and all(
        _is_same(line, wanted[at], tolerance, margin) for at, line in enumerate(given)
    )


def _sorted_lines(text: bytes, levels: int) -> list[list[bytes]]:
    lines = [line.split() for line in text.splitlines() if line.strip()]
    if levels > 1:
        lines = [sorted(line, key=_order) for line in lines]
    # By value first, so that `2.0` pairs with `2.00`; the text then parts integers that floats cannot.
    return sorted(lines, key=lambda line: ([_order(word)[:2] for word in line], line))


def _order(word: bytes) -> tuple[bytes, float, bytes]:
    return (b"", float(word), word) if NUMBER.fullmatch(word) else (word, 0, word)


def _is_same(given: list[bytes], wanted: list[bytes], tolerance: float, margin: "float | None") -> bool:
    if given == wanted:
        return True
    if (not tolerance and margin is None) or len(given) != len(wanted):
        return False
    return all(
        word == wanted[at] or _matches(word, wanted[at], tolerance, margin) for at, word in enumerate(given)
    )


def _matches(given: bytes, wanted: bytes, tolerance: float, margin: "float | None") -> bool:
    if not (NUMBER.fullmatch(given) and NUMBER.fullmatch(wanted)):
        return False
    if margin is not None and _is_within(given, wanted, margin):
        return True
    return bool(tolerance) and _is_close(given, wanted, tolerance)


def _is_within(given: bytes, wanted: bytes, margin: float) -> bool:
    if PADDED.fullmatch(wanted):  # `0011` is a string of digits, for which `11` is a wrong answer
        return False
    try:
        return abs(Decimal(given.decode()) - Decimal(wanted.decode())) <= Decimal(str(margin))
    except ArithmeticError:  # an exponent out of range
        return False


def _is_close(given: bytes, wanted: bytes, tolerance: float) -> bool:
    if INTEGER.fullmatch(wanted):
        # A real answer may be stored as `3`, but a relative error would let another integer pass.
        is_exact_as_float = abs(float(wanted)) < 2**53
        is_near = abs(float(given) - float(wanted)) <= tolerance
        return not INTEGER.fullmatch(given) and is_exact_as_float and is_near
    return math.isclose(float(given), float(wanted), rel_tol=tolerance, abs_tol=tolerance)
