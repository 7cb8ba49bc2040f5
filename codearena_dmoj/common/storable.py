"""Users' text and JSON in a form that every database takes."""

import math
from typing import Any

from codearena_dmoj.errors import TooLarge

MAX_DEPTH = 30  # MariaDB's JSON columns end at 32
MAX_SOUGHT_LENGTH = 1000  # more than any stored name has. SQLite fails on a pattern of 50,000 bytes


def storable_text(text: str) -> str:
    """PostgreSQL stores no NUL, and no database stores half a surrogate pair."""
    return text.encode(errors="replace").decode().replace("\0", "\ufffd")


def storable_json(value: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise TooLarge(f"The metadata is nested deeper than the limit of {MAX_DEPTH} levels.")
    if isinstance(value, dict):
        return {storable_text(str(key)): storable_json(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [storable_json(item, depth + 1) for item in value]
    if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return storable_text(str(value))
