"""From a package's own groups to ours."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from judge_executors.problem import Group


def in_a_chain(groups: Sequence[Group]) -> tuple[Group, ...]:
    """For a problem with no partial score: as in a contest, the first failure ends it and is its verdict."""
    return tuple(
        replace(group, points=0, shares_points=False, needs=(groups[at - 1].name,) if at else ())
        for at, group in enumerate(groups)
    )


def sharing(name: str, points: Sequence[float]) -> list[Group]:
    """For cases that each have their own points. Each run of equal ones is a group."""
    runs = [(each, len(list(run))) for each, run in groupby(points)]
    return [
        Group(f"{name} ({number})" if len(runs) > 1 else name, count, each * count, shares_points=True)
        for number, (each, count) in enumerate(runs, 1)
    ]
