"""A board's scores before they are summed."""

from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Labels = NDArray[np.intp]


@dataclass(frozen=True)
class Sheet:
    """Each array has a row for each account, and a column for each problem."""

    accounts: list[str]
    tried: Mask
    solved: Mask | Floats  # passes, or pass rates
    challenge: Floats
    efficiency: Floats

    def part(self, rows: Mask, columns: Mask) -> "Sheet":
        cells = np.ix_(rows, columns)
        accounts = list(compress(self.accounts, rows))
        return Sheet(
            accounts, self.tried[cells], self.solved[cells], self.challenge[cells], self.efficiency[cells]
        )

    @property
    def points(self) -> Floats:
        return self.challenge + self.efficiency
