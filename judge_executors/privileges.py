"""What the sandbox needs from the kernel, which a container may withhold.

As a script, it prints the names of those that are missing.
"""

import ctypes
import os
import struct
import subprocess
import sys
from collections.abc import Callable
from typing import NamedTuple

PTRACE_TRACEME = 0
PR_SET_SECCOMP, SECCOMP_MODE_FILTER, PR_SET_NO_NEW_PRIVS = 22, 2, 38
ALLOW_ALL = struct.pack("HBBI", 0x06, 0, 0, 0x7FFF0000)  # a filter of one instruction
LANDLOCK_CREATE_RULESET, LANDLOCK_VERSION = 444, 1  # the same on every architecture
ADDR_NO_RANDOMIZE = 0x40000

_libc = ctypes.CDLL(None)


class Privilege(NamedTuple):
    name: str
    attempt: Callable[[], bool]  # it changes the process for good
    cure: str
    without_it: str = ""  # empty if nothing can be judged


def _be_traced() -> bool:
    return _libc.ptrace(PTRACE_TRACEME, 0, None, None) == 0


def _load_filter() -> bool:
    code = ctypes.create_string_buffer(ALLOW_ALL)
    program = struct.pack("HP", 1, ctypes.addressof(code))
    return not (
        _libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        or _libc.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program, 0, 0)
    )


def _read_memory() -> bool:
    byte = ctypes.c_char()
    place = struct.pack("PN", ctypes.addressof(byte), 1)
    return _libc.process_vm_readv(os.getpid(), place, 1, place, 1, 0) == 1


def _ask_landlock() -> bool:
    return _libc.syscall(LANDLOCK_CREATE_RULESET, None, 0, LANDLOCK_VERSION) > 0


def _fix_addresses() -> bool:
    return _libc.personality(ADDR_NO_RANDOMIZE) != -1


PRIVILEGES = (
    Privilege(
        "ptrace",
        _be_traced,
        "Set kernel.yama.ptrace_scope to at most 1. In a container, allow ptrace, as with "
        "--cap-add SYS_PTRACE. An image for another processor cannot use it.",
    ),
    Privilege(
        "seccomp",
        _load_filter,
        "Use a kernel with seccomp filters, and an image for its processor. In a container, allow "
        "seccomp and prctl.",
    ),
    Privilege(
        "process_vm_readv",
        _read_memory,
        "In a container, allow process_vm_readv, as with --cap-add SYS_PTRACE.",
        "it reads paths a word at a time, which is slower",
    ),
    Privilege(
        "Landlock",
        _ask_landlock,
        "Use Linux 5.13 or later with Landlock on. In a container, allow the landlock_* calls.",
        "a program's threads are paused whenever it opens a file, which is slower",
    ),
    Privilege(
        "personality",
        _fix_addresses,
        "This is usual in a container. To mend it, allow personality(0x40000) in the seccomp profile.",
        "a program that misuses memory meets random addresses, and its verdict may vary",
    ),
)


def missing_privileges() -> list[Privilege]:
    """It asks a new process, as one with threads must not fork."""
    command = [sys.executable, "-I", "-S", __file__]
    names = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.split()
    return [each for each in PRIVILEGES if each.name in names]


def _is_granted(privilege: Privilege) -> bool:
    """In a child, which a refusal may kill."""
    if not (child := os.fork()):
        os._exit(not privilege.attempt())
    return os.waitpid(child, 0)[1] == 0


if __name__ == "__main__":
    print(*(each.name for each in PRIVILEGES if not _is_granted(each)))
