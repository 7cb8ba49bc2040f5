"""The embedded judge: a worker process for each core."""

import atexit
import logging
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from judge_executors.jobs import Request, Retiming
from judge_executors.judge_python import found_python, judge_python
from judge_executors.results import Result, Verdict
from judge_executors.scratch import scratch_folder

MAX_SPARES = 2  # the others start side by side, while these are at work
TRIES = 3  # a worker or its sandbox may be killed from outside, through no fault of its job
# Workers get nothing else, so an API key cannot reach a compiler or a log.
PASSED_VARIABLES = ("PATH", "HOME", "LD_LIBRARY_PATH")
# A worker takes only this package from our folder, where the rest may be built for another Python.
START_WORKER = f"""\
import sys
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
import judge_executors
del sys.path[0]
from judge_executors.worker import main
main()
"""

logger = logging.getLogger(__name__)
_spares: list["_Worker"] = []


class Pool:
    """Use it in a `with` block. Workers start when they are first needed."""

    def __init__(self, size: int | None = None) -> None:
        self._cores = os.sched_getaffinity(0)
        self.size = size or len(self._cores)
        self._threads = ThreadPoolExecutor(self.size, thread_name_prefix="judge")
        self._workers: dict[int, _Worker] = {}  # by the thread that talks to it
        self._own_cores: dict[int, int] = {}  # likewise
        self._free_cores = cycle(sorted(self._cores))
        self._busy: set[int] = set()
        self._is_closing = False

    def submit(self, job: Request) -> Future[Result]:
        """Raises `NoJudgePython`, so that the cause is told once, and not as the verdict of every job."""
        return self._threads.submit(self._judge, job, judge_python())

    def _cores_for(self, job: Request, thread: int) -> set[int]:
        """Python's many short processes are a fifth faster on one core, as none has to wake another core.

        Only while every core has a busy worker: else the workers of several pools could crowd on one.
        """
        if thread not in self._own_cores:
            self._own_cores[thread] = next(self._free_cores)
        is_full = self.size == len(self._cores) == len(self._busy)
        language = (job.job if isinstance(job, Retiming) else job).language
        return {self._own_cores[thread]} if is_full and language == "python" else self._cores

    def _judge(self, job: Request, python: str) -> Result:
        thread = threading.get_ident()
        last_words = ""
        for _ in range(TRIES):
            if self._is_closing:
                break
            if thread not in self._workers:
                try:
                    self._workers[thread] = _started_ahead() or _Worker(python)
                except OSError as error:
                    return Result(Verdict.IE, message=f"The judge's worker cannot start: {error}")
            self._busy.add(thread)
            try:
                return self._workers[thread].judge(job, self._cores_for(job, thread))
            except (EOFError, OSError, pickle.UnpicklingError):
                last_words = self._workers.pop(thread).close()
            finally:
                self._busy.discard(thread)
        return Result(Verdict.IE, message=f"The judge's worker stopped.\n{last_words}".strip())

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *exception: object) -> None:
        self._is_closing = True
        for worker in list(self._workers.values()):
            worker.process.terminate()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.close()


def start_ahead() -> None:
    """For a command that is sure to judge: the next pool's first workers start while the rest of it loads."""
    if python := found_python():
        with suppress(OSError):  # the pool will say why
            _spares.extend(_Worker(python) for _ in range(min(MAX_SPARES, len(os.sched_getaffinity(0)))))


def _started_ahead() -> "_Worker | None":
    try:
        return _spares.pop()
    except IndexError:
        return None


@atexit.register
def _close_spares() -> None:
    while worker := _started_ahead():
        worker.close()


class _Worker:
    def __init__(self, python: str) -> None:
        self._scratch = scratch_folder("judge")
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the process
        environment = {name: os.environ[name] for name in PASSED_VARIABLES if name in os.environ}
        environment["TMPDIR"] = self._scratch.name
        if python == sys.executable:
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
        self.process = subprocess.Popen(
            [python, "-s", "-c", START_WORKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=environment,
            cwd=self._scratch.name,
            start_new_session=True,  # Ctrl-C is for the parent, which then stops the workers
        )

    def judge(self, job: Request, cores: set[int]) -> Result:
        assert self.process.stdin and self.process.stdout
        pickle.dump((job, cores), self.process.stdin)
        self.process.stdin.flush()
        while not isinstance(answer := pickle.load(self.process.stdout), Result):
            logger.log(*answer)
        return answer

    def close(self) -> str:
        """Ends the process, and gives the last lines that it printed."""
        self.process.terminate()
        with suppress(BrokenPipeError), self.process:
            pass  # leaving the block closes the pipes and waits
        self.process.wait()
        self._scratch.cleanup()
        with self._log:
            self._log.seek(0)
            return self._log.read()[-2000:].decode(errors="replace")
