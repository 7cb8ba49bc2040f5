"""The sets of problems that may have leaked together."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from scoring.sheet import Labels, Mask

MIN_PROBLEMS = 8  # on each side of a comparison
MAX_SPANS = 48
PERIOD_SPANS = (1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22)  # nearly any run of spans is close to one of these

Kind = Literal["dataset", "source", "period", "cutoff", "copies"]


class Provenance(NamedTuple):
    """Where and when a problem was published."""

    dataset: str
    date: datetime.date | None = None
    source: str = ""  # the site from which the data set took it


@dataclass(frozen=True, eq=False)
class Group:
    """Its masks are over the blocks of `Groups`."""

    kind: Kind
    name: str
    inside: Mask
    scope: Mask  # the group, and the problems with which it is compared
    scope_name: str = ""  # of a data set or a source
    first_day: datetime.date | None = None
    last_day: datetime.date | None = None
    is_oldest: bool = False  # it has all of its scope up to that day


class Groups:
    """A block is a set of problems that no group divides. There are far fewer of them than of problems."""

    def __init__(self, problems: Sequence[Provenance], cutoffs: Iterable[datetime.date] = ()) -> None:
        problems = _without_small_sources(problems)
        dates = np.array([problem.date for problem in problems], "datetime64[D]")
        datasets, sources = _datasets_and_sources(problems)
        spans = [_spans_within(parts, dates) for parts in (datasets * 0, datasets, sources)]
        eras = np.searchsorted(np.array(sorted(cutoffs), "datetime64[D]"), dates)
        keys = np.column_stack([sources, eras, *spans])
        _, first, blocks = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        self.blocks: Labels = blocks.ravel()  # by problem
        self.sources: Labels = sources[first]  # by block
        self._dates, self._block_dates = dates, dates[first]

        everything = np.ones(len(first), bool)
        self.wholes = list(_wholes([problems[index] for index in first], datasets[first], self.sources))
        oldest, windows = self._periods(spans[0][first], everything, "")
        own_windows = []
        for whole in self.wholes:
            own_spans = spans[1 if whole.kind == "dataset" else 2][first] * whole.inside
            own = self._periods(own_spans, whole.inside, whole.name)
            oldest += own[0]
            own_windows += own[1]
        # Each family gets an equal share of the false alarms, or the many windows would drown the rest.
        self.families = [self.wholes, oldest, windows, own_windows]

    def before(self, cutoff: datetime.date) -> Group:
        """The cut-off is one of those that it was made with."""
        inside = self._block_dates <= np.datetime64(cutoff)
        return Group(
            "cutoff", str(cutoff), inside, ~np.isnat(self._block_dates), last_day=cutoff, is_oldest=True
        )

    def _periods(self, spans: Labels, scope: Mask, scope_name: str) -> tuple[list[Group], list[Group]]:
        """All up to some month, as before a training cut-off; and later windows of at most half the scope."""

        def period(first: int, length: int) -> Group:
            inside = (first <= spans) & (spans < first + length)
            dates = self._dates[inside[self.blocks]]
            since, until = dates.min().item(), dates.max().item()
            return Group("period", f"{since} to {until}", inside, scope, scope_name, since, until, first == 1)

        windows = (
            period(first, length)
            for length in PERIOD_SPANS
            for first in range(2, spans.max() + 2 - length, max(1, length // 3))
        )
        most = scope[self.blocks].sum() / 2
        oldest = [period(1, length) for length in range(1, spans.max())]
        return oldest, [each for each in windows if each.inside[self.blocks].sum() <= most]


def strata_of(problems: Sequence[Provenance]) -> Labels:
    """Numbers the problems from 0, with one number for those of one source and time."""
    spans = np.array(_spans(np.array([problem.date for problem in problems], "datetime64[D]")))
    return np.unique(
        _datasets_and_sources(_without_small_sources(problems))[1] * MAX_SPANS + (spans + 1) // 2,
        return_inverse=True,
    )[1]


def _without_small_sources(problems: Sequence[Provenance]) -> list[Provenance]:
    """They could not be tested, and there may be one for each problem."""
    sizes = Counter((each.dataset, each.source) for each in problems)
    return [
        each if sizes[each.dataset, each.source] >= MIN_PROBLEMS else each._replace(source="")
        for each in problems
    ]


def _datasets_and_sources(problems: Sequence[Provenance]) -> tuple[Labels, Labels]:
    datasets = np.unique([problem.dataset for problem in problems], return_inverse=True)[1]
    sites = np.unique([problem.source for problem in problems], return_inverse=True)[1]
    return datasets, np.unique(datasets * len(problems) + sites, return_inverse=True)[1]


def _wholes(blocks: list[Provenance], datasets: Labels, sources: Labels) -> Iterator[Group]:
    """Each data set among all, and each source within its data set."""
    for dataset in np.unique(datasets):
        own = datasets == dataset
        name = blocks[own.argmax()].dataset
        if not own.all():
            yield Group("dataset", name, own, np.ones_like(own))
        for source in np.unique(sources[own]):
            inside = sources == source
            if (site := blocks[inside.argmax()].source) and (inside != own).any():
                yield Group("source", site if own.all() else f"{site} in {name}", inside, own)


def _spans_within(parts: Labels, dates: np.ndarray) -> Labels:
    spans = np.zeros(len(dates), int)
    for part in np.unique(parts):
        spans[parts == part] = _spans(dates[parts == part])
    return spans


def _spans(dates: np.ndarray) -> list[int]:
    """Numbers runs of whole months from 1, each with enough problems. A problem with no date gets 0."""
    months = dates.astype("datetime64[M]").tolist()
    counts = Counter(filter(None, months))
    enough = max(MIN_PROBLEMS, counts.total() / MAX_SPANS)
    numbers, number, size = {}, 1, 0
    for month, count in sorted(counts.items()):
        if size >= enough:
            number, size = number + 1, 0
        numbers[month], size = number, size + count
    return [numbers.get(month, 0) for month in months]
