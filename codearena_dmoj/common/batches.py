"""`itertools.batched`, which Python has only from 3.12."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


def batches(items: Iterable[Item], size: int = 500) -> Iterator[list[Item]]:
    """The default size suits a list of values in one SQL statement."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
