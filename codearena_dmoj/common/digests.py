"""Keys that make doing a thing again harmless."""

import hashlib
import json
from collections.abc import Iterable


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def contents_digest(items: Iterable[object]) -> str:
    """The same in any order."""
    return digest(sorted(map(digest, items)))
