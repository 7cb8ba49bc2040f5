"""A sandboxed process's CPU time, read from the kernel by its supervisor."""

import time
from contextlib import suppress
from pathlib import Path


class Stopwatch:
    """Counts from the moment that the runtime opens the submission's file, or else from `start`.

    No code of the submission can run before that, so start-up is left out and nothing can be hidden
    in it. The clock covers user and system time of all threads, and the program cannot set it.
    """

    def __init__(self, first_file: str | None, compiler_threads: tuple[str, ...] = ()) -> None:
        self._first_file = first_file
        self._compiler_threads = compiler_threads
        self._compiler_clocks: list[Path] = []
        self._compiling_seconds = self._compiling_before_start = 0.0
        self._started_at: float | None = None
        self.total_seconds = 0.0

    def read(self, pid: int) -> None:
        process_clock = (~pid << 3) | 2  # as clock_getcpuclockid(3) makes it
        if self._compiler_clocks:
            with suppress(OSError):
                compiling_ns = sum(int(clock.read_bytes().split()[0]) for clock in self._compiler_clocks)
                self._compiling_seconds = compiling_ns / 1e9
        with suppress(OSError):  # the process has just ended; it was read on its way out
            self.total_seconds = max(self.total_seconds, time.clock_gettime(process_clock))

    def notice_open(self, pid: int, path: str) -> None:
        if self._first_file is not None and path.endswith(self._first_file):
            self.start(pid)

    def start(self, pid: int) -> None:
        """Only the first call counts."""
        if self._started_at is None:
            self._find_compilers(pid)
            self.read(pid)
            self._started_at, self._compiling_before_start = self.total_seconds, self._compiling_seconds

    def _find_compilers(self, pid: int) -> None:
        """Before the program has run, as it could give any name to a thread of its own."""
        if self._compiler_threads:
            with suppress(OSError):
                self._compiler_clocks = [
                    name.with_name("schedstat")
                    for name in Path(f"/proc/{pid}/task").glob("*/comm")
                    if name.read_text().startswith(self._compiler_threads)
                ]

    @property
    def has_started(self) -> bool:
        return self._started_at is not None

    @property
    def seconds(self) -> float:
        return self.total_seconds - (self._started_at or 0)

    @property
    def own_seconds(self) -> float:
        """Without a JIT's compiling, as other languages compile before they run."""
        return self.seconds - (self._compiling_seconds - self._compiling_before_start)
