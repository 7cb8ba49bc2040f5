"""Limits on requests a minute, counted in Django's cache."""

import hashlib
import math
import time
from contextlib import suppress

from django.core.cache import cache

from codearena_dmoj.errors import TooMany
from codearena_dmoj.settings import arena_settings


def count_request(caller: str, limit: int | None = None) -> None:
    limit = limit or arena_settings().requests_per_minute
    key, now = f"codearena:rate:{hashlib.sha256(caller.encode()).hexdigest()}", time.time()
    # A caller's minute starts with its first request.
    started = cache.get_or_set(key, now, 60) or now
    counter = f"{key}:{started}"
    cache.add(counter, 0, 60)
    with suppress(ValueError):  # the cache has dropped it, or keeps nothing
        if cache.incr(counter) > limit:
            raise TooMany(f"The limit is {limit:,} requests a minute.", max(1, math.ceil(started + 60 - now)))
