"""Pass rates, as the commands, the API and the client give them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from scoring.pass_at_k import PassAtK, Rates

READINGS_NOTE = (
    '"base" leaves out the extra tests that "plus" has. "all problems" includes the held-out ones, '
    "as the data set's own harness does."
)


class Reading(NamedTuple):
    """One way to count a run on a data set."""

    name: str  # the data set's, and how it is counted if there are several ways
    problems: int
    pass_at_k: list[PassAtK]


@dataclass(frozen=True)
class RunRates(Rates):
    """Of one run, on the sound problems of one data set, in one language."""

    account: str
    run: int | None  # None for what an account sent outside any run
    run_label: str
    dataset: str
    language: str
    all_problems: (
        Rates | None
    )  # with the held-out ones, as the data set's harness counts; None if it has none

    def readings(self) -> Iterator[Reading]:
        for rates, problems in ((self, ""), (self.all_problems, "all problems")):
            if not (rates and rates.problems):
                continue
            both = (("base", rates.base_pass_at_k), ("plus", rates.pass_at_k))
            for tests, figures in both if rates.base_pass_at_k else [("", rates.pass_at_k)]:
                way = ", ".join(filter(None, (tests, problems)))
                yield Reading(f"{self.dataset} ({way})" if way else self.dataset, rates.problems, figures)
