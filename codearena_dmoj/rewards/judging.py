"""The warm pool that a process's rewards share, whatever its threads and forks."""

import atexit
import errno
import multiprocessing
import os
import socket
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import count

from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.results import FAULTS, JudgeFault, Result

TURN_POLL_SECONDS = 0.05


# By process and size. A forked child keeps its parent's pools, and leaves them alone.
_pools: dict[tuple[int, int | None], Pool] = {}


def shared_pool(size: int | None = None) -> Pool:
    key = os.getpid(), size
    # A pool that loses this race has started nothing.
    return _pools.get(key) or _pools.setdefault(key, Pool(size))


@atexit.register
def _close_pools() -> None:
    for (pid, _), pool in _pools.items():
        if pid == os.getpid():
            pool.__exit__()


@contextmanager
def turn_among_siblings() -> Iterator[None]:
    """Lets as many processes of one process pool judge at once as there are cores.

    verl's `prime` manager starts 64, whatever the machine. Crowded so, right code would run out of wall time.
    """
    if not (parent := multiprocessing.parent_process()):
        yield
        return
    cores = len(os.sched_getaffinity(0))
    # An abstract socket's name is a lock that leaves no file, and ends with its process.
    with socket.socket(socket.AF_UNIX) as lock:
        for tries in count(1):
            try:
                lock.bind(f"\0codearena-turn-{parent.pid}-{tries % cores}")
                break
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise
            if tries % cores == 0:
                time.sleep(TURN_POLL_SECONDS)
        yield


class Judging:
    """A job under way."""

    def __init__(self, pool: Pool, job: Job) -> None:
        self.job, self._pool = job, pool
        self._tries: list[Future[Result]] = [pool.submit(job)]

    def result(self) -> Result:
        """Raises `JudgeFault` if a second try fails too."""
        if self._tries[0].result().verdict in FAULTS and len(self._tries) == 1:
            self._tries.append(self._pool.submit(self.job))
        result = self._tries[-1].result()
        if result.verdict in FAULTS:
            raise JudgeFault(f"The judge failed on {self.job.problem.task_id}: {result.message}")
        return result

    def cancel(self) -> None:
        self._tries[-1].cancel()
