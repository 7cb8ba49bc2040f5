"""The table in which benchmarks give their figures."""

from collections.abc import Sequence
from statistics import median


def print_heading() -> None:
    print("| What | Median (least to most) | Target |\n| --- | --- | --- |", flush=True)


def print_row(what: str, readings: Sequence[float], unit: str, target: str = "") -> None:
    digits = 0 if median(readings) >= 100 else 1 if median(readings) >= 20 else 2
    middle, least, most = (f"{pick(readings):,.{digits}f}" for pick in (median, min, max))
    spread = f"{least} to {most}" if len(readings) > 1 else "one reading"
    print(f"| {what} | {middle} {unit} ({spread}) | {target} |", flush=True)


def ratios(readings: Sequence[float], others: Sequence[float]) -> list[float]:
    """Round by round."""
    return [own / other for own, other in zip(readings, others, strict=True)]
