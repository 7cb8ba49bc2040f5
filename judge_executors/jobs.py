"""A request to judge one submission."""

from dataclasses import dataclass

from judge_executors.executions import Execution
from judge_executors.problem import Problem


@dataclass(frozen=True)
class Job:
    problem: Problem
    language: str
    source: str
    stop_at_failure: bool = False  # for callers that need only the verdict
    kept_output_bytes: int | None = 256  # of each case; None keeps all
    shows_hidden_tests: bool = (
        False  # keeps their output and errors, which only those who may see the tests are shown
    )
    is_timed: bool = False  # an accepted result then has a `timing`, from its one run
    tries_examples: bool = False  # a failed result then has `examples`, where its cases cannot show them


@dataclass(frozen=True)
class Retiming:
    """A request to run an accepted solution again until its time is stable. It gives only a `timing`."""

    job: Job


@dataclass(frozen=True)
class SelfTest:
    """A request to prove that a language works. It gives AC, or IE with the cause."""

    language: str


@dataclass(frozen=True)
class Validation:
    """A request to run a problem's input validators. A case is WA, with the cause, if one refuses it."""

    problem: Problem
    language = ""


@dataclass(frozen=True)
class Checking:
    """A request to have the source of a problem's checker judge these outputs, one for each case."""

    problem: Problem
    outputs: tuple[str, ...]
    language = ""


Request = Validation | Checking | Job | Retiming | SelfTest | Execution
