"""SQL's GROUP BY, for arrays."""

from dataclasses import dataclass

import numpy as np

from scoring.sheet import Labels

MAX_KEY = 1 << 62
DENSE = 8  # possible keys for each row. Up to that, counting them is quicker than sorting


@dataclass(frozen=True)
class Groups:
    of: Labels  # each row's group. They are numbered in the order of their values
    sizes: Labels
    rows: Labels  # one of each group, at which to read the values that its rows share

    def __len__(self) -> int:
        return len(self.sizes)

    def sums(self, values: np.ndarray) -> np.ndarray:
        sums = np.bincount(self.of, values, len(self))
        return sums if values.dtype == float else sums.astype(int)

    def least(self, values: np.ndarray) -> np.ndarray:
        least = values[self.rows]
        np.minimum.at(least, self.of, values)
        return least

    def distinct(self, values: Labels) -> Labels:
        """How many different values each has."""
        return np.bincount(self.of[grouped(self.of, values).rows], minlength=len(self))


def grouped(first: np.ndarray, *others: np.ndarray) -> Groups:
    """By columns of whole numbers, none of them negative."""
    keys = first.astype(int)
    for column in others:
        if _span(keys) * _span(column) > MAX_KEY:
            keys, column = _numbered(keys), _numbered(column)
        keys = keys * _span(column) + column
    of = _numbered(keys)
    sizes = np.bincount(of)
    rows = np.empty_like(sizes)
    rows[of] = np.arange(len(of))
    return Groups(of, sizes, rows)


def _span(keys: np.ndarray) -> int:
    return int(keys.max(initial=0)) + 1


def _numbered(keys: np.ndarray) -> Labels:
    if (span := _span(keys)) > DENSE * len(keys):
        ordered = np.sort(keys)
        return np.searchsorted(ordered[np.diff(ordered, prepend=-1) > 0], keys)
    is_present = np.zeros(span, bool)
    is_present[keys] = True
    return (is_present.cumsum() - 1)[keys]
