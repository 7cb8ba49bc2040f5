"""Keys that make doing a thing again harmless."""

import hashlib
import json
from collections.abc import Iterable


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class ContentsDigest:
    """Of items in any order. `str` gives it."""

    def __init__(self, items: Iterable[object] = ()) -> None:
        self._digests = list(map(digest, items))

    def add(self, item: object) -> None:
        self._digests.append(digest(item))

    def __str__(self) -> str:
        return digest(sorted(self._digests))
