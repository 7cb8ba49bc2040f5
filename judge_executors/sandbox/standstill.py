"""Runs one system call while the program's other threads stand still.

DMOJ checks a path and then lets the kernel open it, so another thread could swap the path in between.
Landlock closes that gap. This closes it on kernels without Landlock, at the cost of a pause for each open.
"""

import ctypes
import os
import signal
from collections.abc import Callable
from contextlib import suppress

PTRACE_CONT = 7
PTRACE_SYSCALL = 24
WAIT_FOR_THREADS = 0x40000000  # __WALL

_libc = ctypes.CDLL(None)


def run_alone(thread: int, check: Callable[[], None]) -> None:
    """For the tracer, while `thread` waits at the start of the call. If `check` raises, it is not run."""
    stopped = _stop_all(thread)
    try:
        check()
        _resume(thread, PTRACE_SYSCALL)  # which stops it again at the call's end, for the tracer to resume
        while _is_running(thread):
            os.sched_yield()
    finally:
        for other in stopped:
            if _waits_with_our_signal(other):  # else the tracer has business with it
                _resume(other, PTRACE_CONT)


def _stop_all(thread: int) -> set[int]:
    """A traced thread that gets a signal waits for the tracer, and no thread can block this one."""
    signalled = set()
    with suppress(FileNotFoundError, ProcessLookupError):  # the program has ended
        with open(f"/proc/{thread}/status") as status:
            process = next(int(line.split()[1]) for line in status if line.startswith("Tgid:"))
        while running := list(filter(_is_running, map(int, os.listdir(f"/proc/{process}/task")))):
            for other in running:
                _libc.tgkill(process, other, signal.SIGSTOP)
            signalled.update(running)
            os.sched_yield()
    return signalled


def _is_running(thread: int) -> bool:
    try:
        with open(f"/proc/{thread}/task/{thread}/stat", "rb") as stat:
            return stat.read().rpartition(b") ")[2][:1] not in (b"t", b"Z", b"X")
    except (FileNotFoundError, ProcessLookupError):
        return False


def _waits_with_our_signal(thread: int) -> bool:
    try:
        stop = os.waitid(os.P_PID, thread, os.WSTOPPED | os.WNOHANG | os.WNOWAIT | WAIT_FOR_THREADS)
    except ChildProcessError:
        return False
    return stop is not None and stop.si_status == signal.SIGSTOP


def _resume(thread: int, request: int) -> None:
    _libc.ptrace(request, thread, None, None)
