"""Which cores a worker and its programs run on."""

import os
from contextlib import suppress

from judge_executors.sandbox.warm import idle_processes


def keep_to(cores: set[int]) -> None:
    """Call it between runs. What is started later inherits it."""
    if cores != os.sched_getaffinity(0):
        for task in (*map(int, os.listdir("/proc/self/task")), *idle_processes()):
            with suppress(OSError):  # it has ended, or the core was taken from us
                os.sched_setaffinity(task, cores)
