"""Python values as JSON, for the type `any`.

Arguments must arrive exactly as they were, so what JSON lacks is tagged, as in `{"$tuple": [1, 2]}`.
Answers are compared loosely: any sequence is a list, and a dictionary's keys are text. Where a
harness compares with `==`, they are tagged too.
"""

import json
import re
from typing import Any

MAX_QUICK_BITS = 16_000
SCALARS = (int, float, str, type(None))
QUICK_TYPES = {*SCALARS, bool}
TAGS: dict[str, Any] = {
    "$tuple": tuple,
    "$set": set,
    "$dict": dict,
    "$complex": lambda parts: complex(*parts),
    "$bytes": bytes,
}


def arguments_to_json(arguments: list[Any]) -> str:
    return _dumps(_tagged(arguments))


def arguments_from_json(text: str) -> list[Any]:
    return _DECODER.decode(text)


def answer_to_json(answer: Any) -> str:
    if type(answer) is int:
        return _digits(answer) if answer.bit_length() > MAX_QUICK_BITS else str(answer)
    try:
        return _dumps(answer)
    except TypeError:  # it holds something that JSON lacks
        return _dumps(_plain(answer))


def typed_answer_to_json(answer: Any) -> str:
    """Values that Python's `==` tells apart stay apart."""
    return answer_to_json(_typed(answer))


def _typed(value: Any) -> Any:
    if isinstance(value, SCALARS):
        return value
    if isinstance(value, list | tuple):
        items = value if QUICK_TYPES.issuperset(map(type, value)) else list(map(_typed, value))
        return items if isinstance(value, list) else {"$tuple": items}
    if isinstance(value, dict):
        if all(isinstance(key, str) and not key.startswith("$") for key in value):
            return {key: _typed(item) for key, item in value.items()}
        pairs = ([_typed(key), _typed(item)] for key, item in value.items())
        return {"$dict": sorted(pairs, key=lambda pair: _order(pair[0]))}
    if isinstance(value, set | frozenset):
        return {"$set": sorted(map(_typed, value), key=_order)}
    if hasattr(value, "__iter__") and not isinstance(value, bytes):  # such as a generator or a deque
        return {"$iterable": list(map(_typed, value))}
    return _plain(value)


def _order(typed: Any) -> tuple[bool, Any]:
    """Numbers go by value, as 1, 1.0 and True are one key."""
    return (False, typed) if isinstance(typed, int | float) else (True, _dumps(typed))


def _digits(number: int) -> str:
    """Before Python 3.12, `str` takes seconds for a million digits, on the solution's clock."""
    import decimal

    def joined(part: int, bits: int) -> decimal.Decimal:
        if bits <= MAX_QUICK_BITS:
            return decimal.Decimal(part)
        half = bits // 2
        high, low = part >> half, part & ((1 << half) - 1)
        return joined(high, bits - half) * decimal.Decimal(2) ** half + joined(low, half)

    with decimal.localcontext(decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)):
        return str(joined(number, number.bit_length()))


def _dumps(value: Any) -> str:
    # A lone surrogate can only be written as an escape.
    return _ENCODER.encode(value).encode(errors="backslashreplace").decode()


def _tagged(value: Any) -> Any:
    if isinstance(value, SCALARS):
        return value
    if isinstance(value, list):
        return [_tagged(item) for item in value]
    if isinstance(value, tuple):
        return {"$tuple": _tagged(list(value))}
    if isinstance(value, dict):
        if all(isinstance(key, str) and key not in TAGS for key in value):
            return {key: _tagged(item) for key, item in value.items()}
        return {"$dict": [[_tagged(key), _tagged(item)] for key, item in value.items()]}
    if isinstance(value, set | frozenset):
        return {"$set": sorted(map(_tagged, value), key=_dumps)}
    if isinstance(value, complex):
        return {"$complex": [value.real, value.imag]}
    if isinstance(value, bytes):
        return {"$bytes": list(value)}
    raise TypeError(f"a {type(value).__name__} is not a plain value")


def _untagged(fields: dict[str, Any]) -> Any:
    tag = next(iter(fields), "")
    return TAGS[tag](fields[tag]) if tag in TAGS and len(fields) == 1 else fields


def _plain(value: Any) -> Any:
    if isinstance(value, SCALARS):
        return value
    if isinstance(value, dict):
        return {k if isinstance(k, str) else answer_to_json(k): _plain(item) for k, item in value.items()}
    if isinstance(value, set | frozenset):
        return {"$set": sorted(map(_plain, value), key=_dumps)}
    if isinstance(value, re.Match):
        return {"$match": list(value.span())}
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return _plain(value.tolist())
    if hasattr(value, "__iter__") and not isinstance(value, bytes):
        return [item if type(item) is int else _plain(item) for item in value]
    if hasattr(value, "as_integer_ratio"):  # Fraction and Decimal
        numerator, denominator = value.as_integer_ratio()
        return numerator if denominator == 1 else float(value)
    return _tagged(value)


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_DECODER = json.JSONDecoder(object_hook=_untagged)
