"""A board's scores, with none where an account did not try a problem. Most people try few."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256

import numpy as np

from scoring.ranks import Total
from scoring.sheet import Floats, Labels, Mask, Sheet


@dataclass(frozen=True)
class Cells:
    accounts: list[str]
    problems: int
    rows: Labels  # places among the accounts
    columns: Labels
    solved: Mask | Floats  # passes, or pass rates
    challenge: Floats
    efficiency: Floats

    def totals(self) -> Iterator[Total]:
        def summed(values: Floats | Mask | None) -> Floats:
            return np.bincount(self.rows, values, len(self.accounts)).astype(float)

        points = summed(self.challenge).tolist(), summed(self.efficiency).tolist()
        solved = summed(self.solved).astype(int if self.solved.dtype == bool else float)
        return map(Total, self.accounts, *points, solved.tolist(), summed(None).astype(int).tolist())

    def on(self, problems: Mask) -> "Cells":
        """Only on these problems."""
        kept = problems[self.columns]
        columns = (problems.cumsum() - 1)[self.columns[kept]]
        figures = self.solved[kept], self.challenge[kept], self.efficiency[kept]
        return Cells(self.accounts, int(problems.sum()), self.rows[kept], columns, *figures)

    def digest(self) -> str:
        """Of who solved what."""
        parts = (
            repr(self.accounts).encode(),
            self.rows.tobytes(),
            self.columns.tobytes(),
            self.solved.tobytes(),
        )
        return sha256(b"".join(parts)).hexdigest()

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
