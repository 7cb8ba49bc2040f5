"""The warm pool that a process shares, whatever its threads and forks."""

import atexit
import os
from concurrent.futures import Future

from judge_executors.jobs import Job
from judge_executors.languages import find_language
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import FAULTS, JudgeFault, Result
from judge_executors.validation import validate_problem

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


def judge(problem: Problem, source: str, language: str = "python") -> Result:
    """Runs the source against the problem's tests, in the sandbox. Raises `JudgeFault` if the judge fails."""
    validate_problem(problem)
    return Judging(shared_pool(), Job(problem, find_language(language).name, source)).result()
