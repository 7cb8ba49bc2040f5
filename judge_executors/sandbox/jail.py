"""The system calls that a submission may make, where they differ from DMOJ's defaults."""

import fcntl
import os
import resource
import signal
import termios
from collections.abc import Callable

from dmoj.cptbox import Debugger, IsolateTracer, syscalls
from dmoj.cptbox.filesystem_policies import FilesystemAccessRule
from dmoj.cptbox.handlers import (
    ACCESS_EACCES,
    ACCESS_EAGAIN,
    ACCESS_ENOSYS,
    ACCESS_ENOTTY,
    ACCESS_EPERM,
    ALLOW,
)
from dmoj.cptbox.isolate import DeniedSyscall

from judge_executors.sandbox.lockdown import has_landlock
from judge_executors.sandbox.paths import Allowed, Visible
from judge_executors.sandbox.privacy import hide_memory
from judge_executors.sandbox.standstill import run_alone
from judge_executors.sandbox.stopwatch import Stopwatch

Check = Callable[[Debugger], None]

MAX_THREADS = 512
CLONE_THREAD = 0x10000
CLONE_UNTRACED = 0x800000
F_SETOWN_EX = 15
OWN_STREAMS = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2, "/dev/fd/0": 0}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

HARMLESS = "alarm clock_nanosleep getcpu getitimer pause pselect6 readv setitimer times"
# The stock answer to these is to kill. An error lets a library that merely tries go on.
NOT_PERMITTED = "execve execveat fork vfork sched_setscheduler mbind"
NOT_ACCESSIBLE = "socketpair mkdir mkdirat rename renameat renameat2 rmdir unlink unlinkat"


class Jail(IsolateTracer):
    """Threads are allowed. Other processes, sockets and writing to files are not, even for root."""

    def __init__(self, read_rules: list[FilesystemAccessRule], stopwatch: Stopwatch) -> None:
        self._stopwatch = stopwatch
        self._has_threads = False
        self.may_kill_itself = False  # else a SIGKILL that is not ours came from outside
        # Whether other threads stand still for each open, even with Landlock. That makes writing safe with
        # threads, and keeps from a program what lies beside it within the same wall.
        self.opens_alone = False
        super().__init__(read_fs=[], write_fs=[])
        self.output_path: str | None = None  # the one file that it may write
        self.write_fs_jail = Allowed(lambda path: path in (os.devnull, self.output_path))
        self.read_fs_jail = Visible(read_rules)

    def tighten(self) -> None:
        """Applied after an executor's own entries, which must not undo these."""
        self._answer(HARMLESS, ALLOW)
        self._answer(NOT_PERMITTED, ACCESS_EPERM)
        self._answer(NOT_ACCESSIBLE, ACCESS_EACCES)
        # The flags of clone3 are in memory, where they cannot be checked; libc falls back to clone.
        self._answer("clone3", ACCESS_ENOSYS)
        # The stock check reads the wrong flags, and so refuses it for our streams. Callers fall back to stat.
        self._answer("statx", ACCESS_ENOSYS)
        self._answer("clone", self._check_clone)
        self._answer("fcntl fcntl64", _check_fcntl)
        self._answer("ioctl", _check_ioctl)
        self._answer("timer_create", lambda debugger: self._notice_own_kill(True))  # with any signal
        self._answer("setrlimit", lambda debugger: self._notice_limit(debugger.uarg0))
        self._answer("exit exit_group", lambda debugger: self._stopwatch.read(self._program_pid(debugger)))

    def _program_pid(self, debugger: Debugger) -> int:
        return debugger.pid

    def handle_kill(self, debugger: Debugger) -> None:
        if debugger.uarg0 != self._program_pid(debugger):
            raise DeniedSyscall(ACCESS_EPERM, "signalling another process")
        number = debugger.uarg2 if debugger.syscall_name == "sys_tgkill" else debugger.uarg1
        self._notice_own_kill(number & 0xFFFFFFFF == signal.SIGKILL)

    def handle_prlimit(self, debugger: Debugger) -> None:
        if debugger.uarg0 not in (0, self._program_pid(debugger)):
            raise DeniedSyscall(ACCESS_EPERM, "limiting another process")
        if debugger.uarg2:  # else it only asks
            self._notice_limit(debugger.uarg1)

    def _notice_limit(self, kind: int) -> None:
        self._notice_own_kill(kind & 0xFFFFFFFF in (resource.RLIMIT_CPU, resource.RLIMIT_RTTIME))

    def _notice_own_kill(self, may_come: bool) -> None:
        self.may_kill_itself |= may_come

    def _answer(self, names: str, handler: object) -> None:
        for name in names.split():
            self[getattr(syscalls, f"sys_{name}")] = handler

    def handle_open(self, *, file_reg: int, flag_reg: int) -> Check:
        return self._around_open(
            super().handle_open(file_reg=file_reg, flag_reg=flag_reg), file_reg, flag_reg
        )

    def handle_openat(self, *, dir_reg: int, file_reg: int, flag_reg: int) -> Check:
        stock_check = super().handle_openat(dir_reg=dir_reg, file_reg=file_reg, flag_reg=flag_reg)
        return self._around_open(stock_check, file_reg, flag_reg)

    def _around_open(self, stock_check: Check, file_reg: int, flag_reg: int) -> Check:
        def check(debugger: Debugger) -> None:
            # A second thread could swap the path after we have read it. It cannot swap the flags.
            if self._has_threads and not self.opens_alone and getattr(debugger, f"uarg{flag_reg}") & WRITING:
                raise DeniedSyscall(ACCESS_EACCES, "opening for writing, with threads")
            if self._has_threads and (self.opens_alone or not has_landlock()):
                run_alone(debugger.tid, lambda: check_path(debugger))
            else:
                check_path(debugger)

        def check_path(debugger: Debugger) -> None:
            path = self.get_rel_file(debugger, reg=file_reg)
            self._stopwatch.notice_open(debugger.pid, path)
            if path not in OWN_STREAMS:  # the stock check would resolve these to our own streams
                stock_check(debugger)
            elif not _is_stream(debugger.tid, OWN_STREAMS[path]):
                raise DeniedSyscall(ACCESS_EACCES, "opening a file anew through a stream's name")
            elif OWN_STREAMS[path] and (flags := getattr(debugger, f"uarg{flag_reg}")) & WRITING:
                # As with a pipe, opening it again must not lose what was written.
                setattr(debugger, f"uarg{flag_reg}", flags & ~os.O_TRUNC | os.O_APPEND)

        return check

    def _check_clone(self, debugger: Debugger) -> None:
        if debugger.uarg0 & (CLONE_THREAD | CLONE_UNTRACED) != CLONE_THREAD:
            raise DeniedSyscall(ACCESS_EPERM, "starting a process")
        if len(os.listdir(f"/proc/{debugger.tid}/task")) >= MAX_THREADS:
            raise DeniedSyscall(ACCESS_EAGAIN, "too many threads")
        self._has_threads = True
        hide_memory()


def _is_stream(thread: int, descriptor: int) -> bool:
    """False once the program has put a file of the disk in the stream's place."""
    try:
        return os.readlink(f"/proc/{thread}/fd/{descriptor}").startswith(("/memfd:", "pipe:"))
    except FileNotFoundError:
        return False


def _check_fcntl(debugger: Debugger) -> None:
    # An owner lets a descriptor signal any process, and a lease stalls other readers of a file.
    if debugger.uarg1 & 0xFFFFFFFF in (fcntl.F_SETOWN, F_SETOWN_EX, fcntl.F_SETLEASE):
        raise DeniedSyscall(ACCESS_EPERM, "fcntl that reaches other processes")


def _check_ioctl(debugger: Debugger) -> None:
    # For root, other requests can change a readable file's attributes or freeze its file system.
    if debugger.uarg1 not in (termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX):
        raise DeniedSyscall(ACCESS_ENOTTY, "ioctl")
