"""What a reader can find in a record, besides a problem."""

from dataclasses import dataclass

from judge_executors.problem import Problem, TimeRule


class InputError(Exception):
    """The input cannot be used at all. The message names the place, the cause and, if it can, the cure."""


@dataclass(frozen=True)
class Skipped:
    """A sound record that cannot be judged. The rest of the import goes on."""

    id: str
    reason: str


@dataclass(frozen=True)
class Unanswered:
    """A problem whose cases have no outputs yet. Its reference must give them, in the sandbox."""

    problem: Problem


@dataclass(frozen=True)
class Untimed:
    """A problem with no time limit yet. Its references must give it one, in the sandbox."""

    problem: Problem
    rule: TimeRule


Found = Problem | Unanswered | Untimed
Finding = Found | Skipped


def problem_in(finding: Found) -> Problem:
    return finding if isinstance(finding, Problem) else finding.problem
