"""One figure from several runs on a core whose speed varies.

A busy core slows an interpreter as much as it slows the probe, and a chain of divisions hardly at all.
So each solution's own response is fitted, and its time is read off at the core's full speed.
"""

from collections.abc import Sequence
from itertools import combinations
from math import exp, inf, log, sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

# Time grows as slowness to some power, the response. The usual one is assumed until the runs show another.
USUAL_RESPONSE = 0.9
PYTHON_RESPONSE = 1.1  # the probe is Python too, but lighter than most
MAX_RESPONSE = 1.6
USUAL_RESPONSE_WEIGHT = 0.003  # for each run; about the variance of the probe's own noise
LEAST_GAP = 0.15  # between two runs' slowness. A smaller one may be the probe's noise, and flattens the fit
LEAST_RUNS = 3
LONG_MS = 200  # what disturbs a short run evens out within one such
LEAST_SCATTER = 0.02  # a few runs may agree by chance
WANTED_SHARE, WANTED_SHARE_IF_LONG, WANTED_MS = 0.015, 0.03, 0.4  # of the standard error


class Reading(NamedTuple):
    ms: float
    slowness: float  # of the core during the run; 1 is its full speed


class Estimate(NamedTuple):
    ms: float
    error_ms: float  # the standard error

    def is_stable_for(self, time_ms: float) -> bool:
        """`time_ms` is for points. It is more than was measured where a workload got no answer."""
        share = WANTED_SHARE if self.ms < LONG_MS else WANTED_SHARE_IF_LONG
        return self.error_ms <= max(share * time_ms, WANTED_MS)


def estimate(readings: Sequence[Reading], usual_response: float = USUAL_RESPONSE) -> Estimate:
    points = sorted((log(each.slowness), log(each.ms)) for each in readings)
    response, weight = _response(points, usual_response)
    at_full_speed = sorted(y - response * x for x, y in points)
    quarter = len(points) // 4
    ms = exp(fmean(at_full_speed[quarter : len(points) - quarter]))
    if len(points) < LEAST_RUNS and ms < LONG_MS:
        return Estimate(ms, inf)
    scatter = max(LEAST_SCATTER, stdev(at_full_speed) if len(points) > 1 else 0)
    return Estimate(ms, ms * scatter * sqrt(1 / len(points) + fmean(x for x, _ in points) ** 2 / weight))


def _response(points: Sequence[tuple[float, float]], usual: float) -> tuple[float, float]:
    """The median slope between two runs (Theil and Sen), drawn towards the usual; and its weight."""
    steps = [(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in combinations(points, 2) if x2 - x1 > LEAST_GAP]
    seen = median(dy / dx for dx, dy in steps) if steps else usual
    seen_weight = sum(dx**2 for dx, _ in steps) / len(points)
    weight = seen_weight + USUAL_RESPONSE_WEIGHT * len(points)
    return min(MAX_RESPONSE, max(0, usual + (seen - usual) * seen_weight / weight)), weight
