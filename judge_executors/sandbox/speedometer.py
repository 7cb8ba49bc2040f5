"""How fast a core is while a program runs on it.

CPU time is not steady: the same loop takes up to twice as long when the core's other hardware thread is
busy, as it often is in a cloud. So the supervisor shares the program's core, and times a short loop there.
"""

import ctypes
import os
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

MAX_SWING = 2.5  # a sample that is quicker by more is a slip of the clock, and would outweigh many others
THREAD_COUNT, CORE = 17, 36  # their places in /proc/PID/stat, after the name

_libc = ctypes.CDLL(None)


def probe(steps: int = 200) -> None:
    """Arithmetic, indexing, branches and calls, as solutions have them."""
    total, row = 0, [0] * (steps + 1)
    for step in range(steps):
        total = (total * 31 + step) % 1000003
        row[step + 1] = row[step] + 1 if step % 5 == 3 else max(row[step], total % 256)


def cpu_ms_of(work: Callable[[], object]) -> float:
    work()  # so that a program cannot slow the sample by emptying the caches
    began = time.thread_time()
    work()
    return (time.thread_time() - began) * 1000


class Speedometer:
    """For runs that are made only for their time. It keeps the program on its own core."""

    every_seconds = 0.002

    def __init__(self) -> None:
        self.samples_ms: list[float] = []

    @contextmanager
    def beside(self, pid: int) -> Iterator[None]:
        with _on_core(core := _libc.sched_getcpu()):
            with suppress(ProcessLookupError):
                os.sched_setaffinity(pid, {core})
            yield
            self.sample(pid)

    def sample(self, pid: int) -> None:
        self.samples_ms.append(cpu_ms_of(probe))

    @property
    def probe_ms(self) -> float:
        """What the probe takes at the core's mean speed."""
        least_ms = statistics.median(self.samples_ms) / MAX_SWING
        return statistics.harmonic_mean([ms for ms in self.samples_ms if ms > least_ms] or self.samples_ms)


class Onlooker(Speedometer):
    """For the run that gives the verdict. It leaves the program alone, and costs a short run nothing."""

    every_seconds = 0.01

    @contextmanager
    def beside(self, pid: int) -> Iterator[None]:
        yield

    def sample(self, pid: int) -> None:
        with suppress(OSError, IndexError):  # it has just ended
            stat = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].split()
            if int(stat[THREAD_COUNT]) == 1:  # else the work may be on another core
                with _on_core(int(stat[CORE])):
                    super().sample(pid)


@contextmanager
def _on_core(core: int) -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
