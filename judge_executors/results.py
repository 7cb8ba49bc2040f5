"""Verdicts, and what judging a submission gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum


class Verdict(str, Enum):
    AC = "AC"  # accepted
    WA = "WA"  # wrong answer
    TLE = "TLE"  # time limit
    MLE = "MLE"  # memory limit
    OLE = "OLE"  # output limit
    RTE = "RTE"  # killed by a signal, or for a forbidden system call
    IR = "IR"  # non-zero exit, as after an uncaught exception
    CE = "CE"  # compile error
    IE = "IE"  # a fault of the judge
    AB = "AB"  # aborted
    NC = "NC"  # no code
    SC = "SC"  # of a case only: not run

    def __str__(self) -> str:
        return self.value


# These say nothing about the code, so they are no attempts.
FAULTS = (Verdict.IE, Verdict.AB)


# In a fault's message, what follows is for curators only, since it may quote a hidden case.
IT_SAID = "\nIt said:\n"


class ProblemFault(Exception):
    """The problem's own code, such as its checker, is broken. The verdict is IE."""

    def __init__(self, cause: str, said: str = "") -> None:
        super().__init__(f"{cause}{IT_SAID}{said}" if said else cause)


# A DMOJ site gives a submission the verdict of its worst case, in this order. So do we.
_BEST_TO_WORST = [Verdict(code) for code in ("SC", "AC", "WA", "MLE", "TLE", "IR", "RTE", "OLE")]


@dataclass(frozen=True)
class CaseResult:
    verdict: Verdict
    cpu_ms: float | None = None
    wall_ms: float = 0
    memory_kb: int = 0
    feedback: str = ""  # a few words, such as an exception's name
    output: str = ""
    stderr: str = ""
    share: float = 0  # of its points, that a checker gave although the answer is not wholly right


TIME_METHOD = "cpu-3"  # give it a new number when a change in `timing` would shift times


@dataclass(frozen=True)
class WorkloadTime:
    size: int
    ms: float | None = None  # None if it gave no right answer in time
    memory_kb: int | None = None


@dataclass(frozen=True)
class Timing:
    """The time that counts for points."""

    ms: float
    method: str
    is_final: bool  # else running the solution again would give a better figure
    growth: tuple[WorkloadTime, ...] = ()  # one for each workload
    follows_recalibration: bool = False  # the judge's earlier times are then on another scale


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    cases: tuple[CaseResult, ...] = ()
    message: str = ""  # the compiler's output, or the cause of an IE
    timing: Timing | None = None
    examples: tuple[CaseResult, ...] = ()  # of `examples_only`, from a run that was given nothing hidden
    partial_score: float | None = None  # from 0 to 1, where the problem's groups have points
    runtime: str = ""  # the versions of Python and its libraries, if that ran the code

    @classmethod
    def of_cases(cls, cases: Sequence[CaseResult]) -> "Result":
        return cls(max((case.verdict for case in cases), key=_BEST_TO_WORST.index), tuple(cases))

    @property
    def passed(self) -> int:
        return sum(case.verdict is Verdict.AC for case in self.cases)

    @property
    def cpu_ms(self) -> float | None:
        times = [case.cpu_ms for case in self.cases if case.cpu_ms is not None]
        return round(sum(times), 3) if times else None

    @property
    def wall_ms(self) -> float | None:
        return round(sum(case.wall_ms for case in self.cases), 3) if self.cases else None

    @property
    def memory_kb(self) -> int | None:
        return max((case.memory_kb for case in self.cases), default=None)


class JudgeFault(Exception):
    """The judge failed, so nothing is known of the code."""
