"""A pass rate by the problems' dates, against the expected one, laid out for `parts/leak_chart.html`."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

from codearena_dmoj.analysis.leaks import Evidence
from scoring.leaks import Month

# The plot's edges in the template's view box.
LEFT, RIGHT, TOP, BOTTOM = 44, 430, 24, 174
MOST_LABELS = 5
DAYS_A_MONTH = 31


class Dot(NamedTuple):
    """Its coordinates are text, since SVG cannot read a locale's commas."""

    x: str
    y: str
    expected_y: str
    month: Month


@dataclass(frozen=True)
class LeakChart:
    dots: list[Dot]
    labelled: list[Dot]
    suspect_x: str  # where the suspect dates begin
    suspect_width: str
    cutoff_x: str
    is_cutoff_left: bool  # of the middle, so that its label goes to the right


def leak_chart(evidence: Evidence) -> LeakChart | None:
    if not (evidence.cutoff and evidence.months):
        return None
    starts = [_in_months(datetime.date.fromisoformat(f"{each.month}-01")) for each in evidence.months]

    def x_of(moment: float) -> float:
        share = (moment - starts[0]) / (starts[-1] + 1 - starts[0])
        return LEFT + (RIGHT - LEFT) * min(max(share, 0), 1)

    dots = [
        Dot(f"{x_of(start + 0.5):.1f}", _y_of(month.pass_rate), _y_of(month.expected), month)
        for start, month in zip(starts, evidence.months, strict=True)
    ]
    labelled: list[Dot] = []
    for dot in dots:
        if not labelled or float(dot.x) - float(labelled[-1].x) >= (RIGHT - LEFT) / MOST_LABELS:
            labelled.append(dot)
    begins = x_of(_in_months(evidence.since)) if evidence.since else LEFT
    ends = x_of(_in_months(evidence.cutoff) + 1 / DAYS_A_MONTH)
    return LeakChart(
        dots, labelled, f"{begins:.1f}", f"{ends - begins:.1f}", f"{ends:.1f}", ends < (LEFT + RIGHT) / 2
    )


def _in_months(day: datetime.date) -> float:
    return day.year * 12 + day.month + (day.day - 1) / DAYS_A_MONTH


def _y_of(rate: float) -> str:
    return f"{BOTTOM - (BOTTOM - TOP) * rate:.1f}"
