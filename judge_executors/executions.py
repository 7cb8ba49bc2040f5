"""A request to run a program once, with no tests, and what it gives. Nothing here imports the judge."""

from dataclasses import dataclass, field

from judge_executors.results import Result

MAX_OUTPUT_BYTES = 16 * 1024 * 1024  # of each stream and file, and of the fetched files together


@dataclass(frozen=True)
class Execution:
    """It gives an `Executed`, or else IE."""

    language: str
    source: str
    stdin: bytes = b""
    files: dict[str, bytes] = field(default_factory=dict)  # by their paths in the working folder
    fetched_paths: tuple[str, ...] = ()
    compile_seconds: float = 10  # both are wall time
    run_seconds: float = 10
    memory_kb: int = 1024 * 1024


@dataclass(frozen=True)
class Step:
    exit_status: int | None  # None if it ran out of time, and negative for a signal
    seconds: float
    stdout: bytes = b""
    stderr: bytes = b""


@dataclass(frozen=True, kw_only=True)
class Executed(Result):
    """Its verdict is AC after a clean exit."""

    compiling: Step
    running: Step | None = None
    files: dict[str, bytes] = field(default_factory=dict)
