"""A board's scores, with none where an account did not try a problem. Most people try few."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from scoring.ranks import Total
from scoring.sheet import Floats, Mask, Sheet


@dataclass(frozen=True)
class Cells:
    accounts: list[str]
    problems: int
    rows: NDArray[np.intp]  # places among the accounts
    columns: NDArray[np.intp]
    solved: Mask
    challenge: Floats
    efficiency: Floats

    def totals(self) -> Iterator[Total]:
        def summed(values: Floats | Mask | None) -> Floats:
            return np.bincount(self.rows, values, len(self.accounts)).astype(float)

        points = summed(self.challenge).tolist(), summed(self.efficiency).tolist()
        counts = summed(self.solved).astype(int).tolist(), summed(None).astype(int).tolist()
        return map(Total, self.accounts, *points, *counts)

    @property
    def points(self) -> csc_array:
        """A row for each account, and a column for each problem."""
        earned = (self.challenge + self.efficiency)[self.solved]
        places = self.rows[self.solved], self.columns[self.solved]
        return csc_array((earned, places), shape=(len(self.accounts), self.problems))

    def sheet(self, accounts: Sequence[str] | None = None) -> Sheet:
        """By default, of all accounts."""
        accounts = list(self.accounts if accounts is None else accounts)
        wanted = {account: row for row, account in enumerate(accounts)}
        rows = np.array([wanted.get(account, -1) for account in self.accounts], int)[self.rows]
        kept = rows >= 0

        def spread(values: np.ndarray) -> np.ndarray:
            grid = np.zeros((len(accounts), self.problems), values.dtype)
            grid[rows[kept], self.columns[kept]] = values[kept]
            return grid

        return Sheet(accounts, *map(spread, (kept, self.solved, self.challenge, self.efficiency)))
