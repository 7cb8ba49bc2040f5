"""What a task's code, and a program that is only run, may do besides: use asyncio, and write in a folder."""

import os
import resource
import socket
import stat
from collections.abc import Callable

from dmoj.cptbox import Debugger
from dmoj.cptbox._cptbox import AT_FDCWD
from dmoj.cptbox.handlers import ACCESS_EACCES, ACCESS_EPERM, ALLOW
from dmoj.cptbox.isolate import DeniedSyscall

from judge_executors.sandbox.jail import Check, Jail
from judge_executors.sandbox.paths import Allowed
from judge_executors.sandbox.stopwatch import Stopwatch
from judge_executors.sandbox.warm import ForkJail

SCRATCH = "scratch"
MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_NEW_PATHS = 256
SOCKET_TYPE_MASK = 0xF


class WritingJail(Jail):
    _scratch_prefix: str | None = None
    _new_paths = 0
    has_neighbour = False  # another process, which writes in the same folder

    def allow_writing(self, folder: str) -> None:
        self._scratch_prefix, self._new_paths = os.path.join(folder, ""), 0

    def tighten(self) -> None:
        super().tighten()
        self.write_fs_jail = Allowed(lambda path: path == os.devnull or self._may_change(path))
        self._answer("sendto recvfrom fsync fdatasync ftruncate pwrite64", ALLOW)
        self._answer("chmod fchmod fchmodat link linkat symlink symlinkat utimensat", ACCESS_EPERM)
        self._answer("socketpair", _check_socketpair)
        self._answer("chdir", self.access_check(lambda _: self.read_fs_jail, lambda _: AT_FDCWD, file_reg=0))
        self._answer("mkdir", _all_of(_owner_has_access(1), self._in_scratch(0)))
        self._answer("mkdirat", _all_of(_owner_has_access(2), self._in_scratch(1, dir_reg=0)))
        self._answer("unlink rmdir", self._in_scratch(0))
        self._answer("unlinkat", self._in_scratch(1, dir_reg=0))
        self._answer("rename", _all_of(self._renamed(0), self._in_scratch(1)))
        self._answer("renameat", _all_of(self._renamed(1, dir_reg=0), self._in_scratch(3, dir_reg=2)))

    def _in_scratch(self, file_reg: int, dir_reg: int | None = None) -> Check:
        return self._path_check(self._may_move, file_reg, dir_reg)

    def _renamed(self, file_reg: int, dir_reg: int | None = None) -> Check:
        # A folder that moves while the neighbour follows a path through it could lead `..` outside.
        def may_rename(path: str) -> bool:
            return not (self.has_neighbour and os.path.isdir(path)) and self._may_move(path)

        return self._path_check(may_rename, file_reg, dir_reg)

    def _path_check(self, is_allowed: Callable[[str], bool], file_reg: int, dir_reg: int | None) -> Check:
        def folder(debugger: Debugger) -> int:
            return AT_FDCWD if dir_reg is None else getattr(debugger, f"uarg{dir_reg}")

        return self.access_check(lambda debugger: Allowed(is_allowed), folder, file_reg=file_reg)

    def _may_move(self, path: str) -> bool:
        # A second thread could swap the path after we have read it. An open has its own guard against that.
        return not self._has_threads and self._may_change(path)

    def _may_change(self, path: str) -> bool:
        if not self._scratch_prefix or not path.startswith(self._scratch_prefix):
            return False
        self._new_paths += not os.path.isfile(path)  # a folder counts, since O_TMPFILE makes a file in it
        return self._new_paths <= MAX_NEW_PATHS


class TaskJail(WritingJail, ForkJail):
    def tighten(self) -> None:
        super().tighten()
        self._answer("chdir", ACCESS_EPERM)

    def admit(self, child: int, folder: str, stopwatch: Stopwatch) -> None:
        super().admit(child, folder, stopwatch)
        self.allow_writing(os.path.join(folder, SCRATCH))
        resource.prlimit(child, resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))


def _all_of(*checks: Check) -> Check:
    def check(debugger: Debugger) -> None:
        for each in checks:
            each(debugger)

    return check


def _owner_has_access(mode_reg: int) -> Check:
    def check(debugger: Debugger) -> None:
        if ~getattr(debugger, f"uarg{mode_reg}") & stat.S_IRWXU:
            raise DeniedSyscall(ACCESS_EPERM, "making a folder that the judge could not remove")

    return check


def _check_socketpair(debugger: Debugger) -> None:
    # asyncio wakes itself through a pair. Only a stream can send to nobody but its other end.
    if debugger.uarg0 != socket.AF_UNIX or debugger.uarg1 & SOCKET_TYPE_MASK != socket.SOCK_STREAM:
        raise DeniedSyscall(ACCESS_EACCES, "a socket that could reach others")
