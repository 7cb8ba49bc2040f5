"""Groups of cases, and the partial score that they give."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from judge_executors.problem import Group, Problem
from judge_executors.results import CaseResult, Verdict

MAX_GROUPS = 1000


@dataclass(frozen=True)
class GroupScore:
    name: str
    points: float
    max_points: float
    is_passed: bool


def places_of(problem: Problem) -> Iterator[tuple[Group, range]]:
    """Each group, with the places of its cases."""
    starts = [0, *accumulate(group.case_count for group in problem.groups[:-1])]
    return zip(problem.groups, map(range, starts, [*starts[1:], len(problem.cases)]), strict=False)


def case_points(group: Group) -> float:
    """What a checker's points for one case are out of."""
    return group.points / group.case_count if group.shares_points else group.points


def group_scores(problem: Problem, results: Sequence[CaseResult]) -> list[GroupScore]:
    """A site may have stopped early, or have run a group whose needs were not met."""
    scores: dict[str, GroupScore] = {}
    for group, places in places_of(problem):
        own = [results[at] if at < len(results) else CaseResult(Verdict.SC) for at in places]
        shares = [1 if each.verdict is Verdict.AC else each.share for each in own]
        if not all(scores[name].is_passed for name in group.needs):
            shares = [0]
        share = math.fsum(shares) / len(shares) if group.shares_points else min(shares)
        scores[group.name] = GroupScore(group.name, round(share * group.points, 6), group.points, share == 1)
    return list(scores.values())


def partial_score(problem: Problem, results: Sequence[CaseResult]) -> float | None:
    """From 0 to 1. None unless the problem's groups have points."""
    total = math.fsum(group.points for group in problem.groups)
    return (
        min(1.0, round(math.fsum(each.points for each in group_scores(problem, results)) / total, 6))
        if total
        else None
    )


def validate_groups(problem: Problem) -> None:
    if len(problem.groups) > MAX_GROUPS:
        raise ValueError(f"a problem may have {MAX_GROUPS:,} groups")
    earlier: set[str] = set()
    for group in problem.groups:
        if not group.name or group.name in earlier or not earlier.issuperset(group.needs):
            raise ValueError(
                f"the group {group.name[:40]!r} needs a name of its own, and may need only earlier groups"
            )
        if group.case_count < 1 or not 0 <= group.points < math.inf:
            raise ValueError(f"the group {group.name[:40]!r} needs a case, and points that are not negative")
        earlier.add(group.name)
    if sum(group.case_count for group in problem.groups) > len(problem.cases):
        raise ValueError("the groups have more cases than the problem")
