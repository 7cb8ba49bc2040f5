import re
from collections.abc import Iterable
from pathlib import Path


def in_natural_order(paths: Iterable[Path]) -> list[Path]:
    """`2.in` comes before `10.in`."""
    return sorted(
        paths, key=lambda path: (re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path).lower()), path)
    )
