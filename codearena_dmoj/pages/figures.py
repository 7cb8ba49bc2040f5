"""Results laid out for the eye."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from codearena_dmoj.analysis.report import Report
from codearena_dmoj.analysis.slices import Dimension, Slice, in_order
from codearena_dmoj.wire.figures import RunRates
from scoring.pass_at_k import PassAtK

DIMENSIONS = {
    "model": "Account",
    "language": "Language",
    "difficulty": "Difficulty",
    "family": "Family",
    "dataset": "Data set",
}
VERDICTS = {
    "AC": "Accepted",
    "WA": "Wrong answer",
    "TLE": "Time limit",
    "MLE": "Memory limit",
    "OLE": "Output limit",
    "RTE": "Runtime error",
    "IR": "Error exit",
    "CE": "Compile error",
    "NC": "No code",
    "IE": "Judge's fault",
    "AB": "Aborted",
    "SC": "Not run",
}
FAMILIES_SHOWN = 5
BINS = 12
SHORTEST_MS = 0.1  # a logarithmic axis has no zero


@dataclass(frozen=True)
class HeatMap:
    by: Dimension
    cross: Dimension
    columns: list[str]
    rows: list[tuple[str, list[Slice | None]]]


@dataclass(frozen=True)
class RateTable:
    name: str  # the data set's, and how it is counted
    language: str
    ks: list[int]
    rows: list[tuple[RunRates, int, list[PassAtK | None]]]  # each with its number of problems


@dataclass(frozen=True)
class Bin:
    low_ms: float
    high_ms: float
    count: int
    height: float  # as a share of the highest


def rate_tables(rates: Sequence[RunRates]) -> list[RateTable]:
    """Only figures that can be compared share a table. The best comes first."""
    grouped = defaultdict(list)
    for row in rates:
        for reading in row.readings():
            if reading.pass_at_k:
                grouped[reading.name, row.language].append((row, reading))
    tables = []
    for (name, language), found in sorted(grouped.items()):
        ks = sorted({each.k for _, reading in found for each in reading.pass_at_k})
        found.sort(key=lambda pair: -pair[1].pass_at_k[0].rate)
        rows = [
            (row, reading.problems, list(map({each.k: each for each in reading.pass_at_k}.get, ks)))
            for row, reading in found
        ]
        tables.append(RateTable(name, language, ks, rows))
    return tables


def heat_map(crossed: Sequence[Slice], by: Dimension, cross: Dimension) -> HeatMap:
    cells = {each.values: each for each in crossed}
    rows, columns = in_order(by, {row for row, _ in cells}), in_order(cross, {column for _, column in cells})
    return HeatMap(by, cross, columns, [(row, [cells.get((row, each)) for each in columns]) for row in rows])


def extreme_families(found: Report) -> tuple[list[Slice], list[Slice]]:
    """The strongest and the weakest. They go by their intervals, so one lucky problem does not lead."""
    families = [each for each in found.slices["family"] if each.values[0]]
    if not families:
        return [], []
    usual = sum(each.solved for each in families) / sum(each.attempts for each in families)
    strong = [each for each in families if each.solved and each.pass_rate >= usual]
    weak = [each for each in families if each not in strong]
    strong.sort(key=lambda each: -each.low)
    weak.sort(key=lambda each: each.high)
    return strong[:FAMILIES_SHOWN], weak[:FAMILIES_SHOWN]


def histogram(times_ms: Sequence[float]) -> list[Bin]:
    """On a logarithmic axis that spans at least a power of ten, so that noise does not look like a spread."""
    if not times_ms:
        return []
    low = max(min(times_ms), SHORTEST_MS)
    step = max(max(times_ms) / low, 10) ** (1 / BINS)
    counts = Counter(min(int(math.log(max(time / low, 1), step)), BINS - 1) for time in times_ms)
    highest = max(counts.values())
    return [
        Bin(low * step**at, low * step ** (at + 1), counts[at], counts[at] / highest) for at in range(BINS)
    ]
