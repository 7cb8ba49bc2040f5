"""An account's ability, on Elo's scale: 400 more means ten times the odds of solving any problem."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from scoring.abilities import fit_abilities
from scoring.cells import Cells
from scoring.intervals import RESAMPLES, SEED, rank_bounds
from scoring.proportions import Z_95

AVERAGE = 1500
PER_LOGIT = 400 / log(10)
DIGITS = 1


class Rating(NamedTuple):
    rating: float
    rating_low: float
    rating_high: float


class Place(NamedTuple):
    rank: int
    rank_best: int
    rank_worst: int


def ratings(cells: Cells) -> dict[str, Rating]:
    """By account, with 95% intervals."""
    found = fit_abilities(cells.rows, cells.columns, cells.solved.astype(float), len(cells.accounts))
    logits = found.values[:, None] + np.outer(found.errors, [0, -Z_95, Z_95])
    figures = (AVERAGE + PER_LOGIT * logits).round(DIGITS).tolist()
    return dict(zip(cells.accounts, map(Rating._make, figures), strict=True))


def places(field: Sequence[Rating]) -> list[Place]:
    """By rating, with 95% intervals from draws of each one's error. Equal ratings share a rank."""
    if not field:
        return []
    values, low, high = np.array(field).T
    draws = np.random.default_rng(SEED).normal(values, (high - low) / (2 * Z_95), (RESAMPLES, len(field)))
    ranks = 1 + (values > values[:, None]).sum(axis=1)
    return [
        Place(*map(int, each)) for each in zip(ranks, *rank_bounds(np.vstack([values, draws])), strict=True)
    ]
