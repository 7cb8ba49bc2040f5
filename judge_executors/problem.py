"""The problem types that importers make, bundles store and graders read."""

import datetime
import math
from dataclasses import dataclass, field
from typing import Literal

from judge_executors.signature import Signature

Kind = Literal["stdio", "function", "script", "task"]
Convention = Literal["kattis", "testlib", "dmoj", "coci"]
HarnessName = Literal["", "apps", "livecodebench", "evalplus"]


@dataclass(frozen=True)
class Provenance:
    """Where a generated case came from."""

    model: str  # or "offline"
    prompt_version: str
    generator: str
    seed: int
    references: tuple[str, ...] = ()  # the solutions that agree on its output
    is_consensus: bool = False  # none of them is a reference of the problem's source
    version: int = 1  # of the problem's tests, which added it; those of the source are version 0
    has_time_limit: bool = True  # only an input within the statement's own limits may fail code for time


@dataclass(frozen=True)
class Case:
    """By the problem's kind:

    stdio      the text of stdin and stdout
    function   JSON on one line: the list of arguments, and the answer
    script     Python that must run to its end, such as an assert; there is no output
    task       the id of a pytest test, such as `test_public.py::test_empty`; there is no output
    """

    input: str
    output: str = ""
    other_outputs: tuple[str, ...] = ()  # just as right as `output`
    provenance: Provenance | None = None  # of a generated case

    @property
    def size(self) -> int:
        return len(self.input) + len(self.output)

    @property
    def has_time_limit(self) -> bool:
        return not self.provenance or self.provenance.has_time_limit


@dataclass(frozen=True)
class Workload:
    """Inputs of one size, which add to an accepted solution's time and decide no verdict.

    A script problem's are calls, as those of a function problem are.
    """

    size: int  # a number of items, or the value of a number
    cases: tuple[Case, ...]


@dataclass(frozen=True)
class JuryProgram:
    """A problem's checker, interactor or input validator. It is untrusted, like any submission."""

    language: str
    source: str
    convention: Convention  # how it is called, and how it answers: see `jury.conventions`
    files: dict[str, str] = field(default_factory=dict)  # headers, modules and other sources, by their paths
    arguments: tuple[str, ...] = ()  # after those of its convention


@dataclass(frozen=True)
class Group:
    """The next so many cases. It ends at its first failure, and is worth its points only if there is none.

    Cases that are added later join the last group.
    """

    name: str
    case_count: int
    points: float = 0
    needs: tuple[str, ...] = ()  # earlier groups. Unless they are passed, it is not run
    shares_points: bool = False  # among its cases instead, which are then all run
    checker_arguments: tuple[str, ...] = ()  # for the checker or the interactor, after its own
    validator_arguments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Checker:
    """A module of `judge_executors.checkers`, and the options of its `check`."""

    name: str = "tokens"
    options: dict[str, bool | int | float] = field(default_factory=dict)
    source: str = ""  # of the checker `own`: Python that defines `check(input, output, expected)`
    program: JuryProgram | None = None  # or else this, in a stdio problem
    evidence: str = ""  # of one that `testgen` found: where it came from, and the trials that it passed


@dataclass(frozen=True)
class Script:
    """What the tests of a script problem need."""

    entry_point: str  # the function that the submission must define
    setup: str = ""  # Python that runs before the tests: imports, helpers, fixtures


@dataclass(frozen=True)
class Grade:
    """What one test of a task is worth, and what kind of fault it looks for."""

    category: str = "behaviour"
    weight: int = 1


@dataclass(frozen=True)
class Task:
    """The files of a task, by their paths. Only `starter` and `public` may be shown."""

    starter: dict[str, str]
    public: dict[str, str]
    hidden: dict[str, str]
    grades: dict[str, Grade]  # by test id
    shares_process: bool = True  # the code runs among its tests, which can then be forged

    def is_public(self, case: Case) -> bool:
        return case.input.partition("::")[0] in self.public


@dataclass(frozen=True)
class KnownWrong:
    """A submission that must fail, named for its flaw."""

    name: str
    source: str
    fails: str  # in a task, the id of the test that is meant to catch it; else its verdicts, such as "RTE IR"
    language: str = "python"


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 4.0
    memory_kb: int = 512 * 1024


@dataclass(frozen=True)
class TimeRule:
    """How a package that states no time limit gets one."""

    multiplier: float  # of the slowest case of the slowest accepted program
    resolution: float = 1  # the limit is rounded up to a multiple of this many seconds

    def limit_for(self, seconds: float) -> float:
        return round(max(1, math.ceil(seconds * self.multiplier / self.resolution)) * self.resolution, 6)


@dataclass(frozen=True)
class Reference:
    """A solution that the problem's source says is right. Untrusted, like any submission."""

    language: str
    source: str
    name: str = ""  # of a jury's file. Such a one must pass, where a data set's may well be broken


@dataclass(frozen=True)
class Problem:
    task_id: str
    statement: str  # Markdown, with mathematics between dollar signs
    cases: tuple[Case, ...]
    kind: Kind = "stdio"
    checker: Checker = Checker()
    limits: Limits = Limits()
    points: float = 5.0
    title: str = ""
    url: str = ""
    difficulty: str = ""
    tags: tuple[str, ...] = ()
    date: datetime.date | None = None
    starter_code: str = ""  # what a `completion` sample continues
    references: tuple[Reference, ...] = ()
    signature: Signature | None = None  # of a function problem
    script: Script | None = None  # of a script problem
    task: Task | None = None  # of a task problem
    known_wrong: tuple[KnownWrong, ...] = ()
    validator: str = ""  # Python that defines `validate`, which raises on a function's invalid arguments
    held_out: str = ""  # why it gives no points and no reward, such as that it can refuse a right answer
    is_curated: bool = False  # a curator held it out or released it, which no import undoes
    example_count: int = 0  # how many of the first cases are the statement's public examples
    base_case_count: int = 0  # how many of the first cases are the base ones, if the rest are EvalPlus's
    stated_examples: tuple[Case, ...] = ()  # read from the statement instead. They decide no verdict
    human_acceptance: float | None = None  # the share of people's submissions that its source accepted
    harness: HarnessName = ""  # whose way of running a solution it follows: see `harnesses`
    workloads: tuple[Workload, ...] = ()  # the smallest first
    # Only of a stdio problem:
    interactor: JuryProgram | None = None  # it is given the case, and the submission talks only to it
    input_validators: tuple[JuryProgram, ...] = ()
    groups: tuple[Group, ...] = ()
    input_file: str = ""  # that the submission reads, in place of stdin
    output_file: str = ""  # that it writes, in place of stdout
    figures: dict[str, str] = field(default_factory=dict)  # the statement's images by name, in Base64

    @property
    def jury_programs(self) -> list[JuryProgram]:
        return [each for each in (self.checker.program, self.interactor, *self.input_validators) if each]

    @property
    def all_cases(self) -> tuple[Case, ...]:
        """With those of its workloads."""
        return self.cases + tuple(case for workload in self.workloads for case in workload.cases)

    @property
    def examples(self) -> tuple[Case, ...]:
        return self.cases[: self.example_count] + self.stated_examples
