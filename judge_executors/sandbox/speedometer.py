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

MAX_SWING = 2.5  # a sample that is quicker by more is a slip of the clock, and would outweigh many others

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
    def __init__(self) -> None:
        self.samples_ms: list[float] = []

    @contextmanager
    def beside(self, pid: int) -> Iterator[None]:
        allowed, core = os.sched_getaffinity(0), {_libc.sched_getcpu()}
        os.sched_setaffinity(0, core)
        try:
            with suppress(ProcessLookupError):
                os.sched_setaffinity(pid, core)
            yield
            self.sample()
        finally:
            os.sched_setaffinity(0, allowed)

    def sample(self) -> None:
        self.samples_ms.append(cpu_ms_of(probe))

    @property
    def probe_ms(self) -> float:
        """What the probe takes at the core's mean speed."""
        least_ms = statistics.median(self.samples_ms) / MAX_SWING
        return statistics.harmonic_mean([ms for ms in self.samples_ms if ms > least_ms] or self.samples_ms)
