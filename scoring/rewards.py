"""Rewards for reinforcement learning: a weighted sum of parts. docs/how-to/train.md explains each."""

import math
from collections.abc import Mapping, Sequence

from scoring.points import DEFAULT_RULES, efficiency_score

PARTS = ("solved", "tests", "hidden_tests", "partial_score", "efficiency", "challenge", "lint")


def checked_weights(weights: Mapping[str, float]) -> dict[str, float]:
    """Without those that are 0. Raises ValueError, with the cause."""
    for name, weight in weights.items():
        if name not in PARTS:
            raise ValueError(f"{name!r} is no part of a reward. Use: {', '.join(PARTS)}.")
        if not isinstance(weight, int | float) or not math.isfinite(weight):
            raise ValueError(f"The weight of {name!r} must be a number, not {weight!r}.")
    if not any(weights.values()):
        raise ValueError(f"Give a weight to at least one of: {', '.join(PARTS)}.")
    return {name: float(weight) for name, weight in weights.items() if weight}


def weighted_sum(parts: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return math.fsum(weight * parts[name] for name, weight in weights.items())


def share_gained(passed: int, total: int, baseline: int) -> float:
    """Of the tests beyond what a starter or a constant passes. So doing nothing earns nothing."""
    return max(0, passed - baseline) / max(1, total - baseline)


def efficiency_reward(time_ms: float, reference_times_ms: Sequence[float]) -> float:
    """The Efficiency Score, in a field of the solution and the references."""
    return efficiency_score(time_ms, sorted([time_ms, *reference_times_ms]), DEFAULT_RULES)


def challenge_reward(base_points: float, acceptance: float) -> float:
    """The Challenge Score, where that share of the field solves the problem."""
    if not 0 <= acceptance <= 1:
        raise ValueError(f"An acceptance is a share from 0 to 1, not {acceptance}.")
    return base_points * (1 - acceptance)


def lint_reward(finding_count: int) -> float:
    return 1 / (1 + finding_count)
