"""The daemon gives IE to a submission whose worker is silent for a minute.

One case may rightly take longer: its limit is on CPU time, which a program that sleeps uses slowly.
"""

import multiprocessing
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dmoj.judge import IPC

EVERY_SECONDS = 15


@contextmanager
def heartbeat(seconds: float) -> Iterator[None]:
    """It stops after `seconds`, so that the daemon still ends a worker that hangs."""
    worker: Any = multiprocessing.current_process()
    is_done, deadline = threading.Event(), time.monotonic() + seconds

    def beat() -> None:
        while not is_done.wait(EVERY_SECONDS) and time.monotonic() < deadline:
            # DMOJ hands a grader no line to the daemon. It is the first argument of the worker's process.
            worker._args[0].send((IPC.HELLO, ()))

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()  # the worker sends on the same line
