"""A second wall, around a whole worker process and all that it starts.

DMOJ checks a path and then lets the kernel open it, so a program with threads could swap the path in
between. Landlock is enforced by the kernel itself, and has no such gap.
"""

import ctypes
import os
import signal
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from dmoj.cptbox.filesystem_policies import ExactDir
from dmoj.executors.base_executor import BASE_FILESYSTEM
from py_landlock import AccessFs, Landlock, LandlockError, get_abi_version

from judge_executors.sandbox.paths import narrowed

PR_SET_PDEATHSIG = 1
PR_SET_NO_NEW_PRIVS = 38
CAPABILITY_VERSION_3 = 0x20080522
CAP_DAC_OVERRIDE = 1 << 1

_libc = ctypes.CDLL(None, use_errno=True)


def end_with_parent() -> None:
    """Unwind, and so remove scratch files, even when the parent was killed outright."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    _libc.prctl(PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)


def drop_root_powers() -> None:
    """Keep only root's access to files, which the toolchains' location may depend on."""
    if os.geteuid() != 0:
        return
    header = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0)
    sets = (ctypes.c_uint32 * 6)()  # effective, permitted and inheritable; low words, then high
    _libc.capget(header, sets)
    kept = sets[1] & CAP_DAC_OVERRIDE
    sets[:] = [kept, kept, 0, 0, 0, 0]
    if _libc.capset(header, sets) or _libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0):
        raise OSError(ctypes.get_errno(), "cannot drop root's capabilities")


@cache
def has_landlock() -> bool:
    try:
        get_abi_version()
    except LandlockError:
        return False
    return True


def restrict_files(readable: Iterable[str], scratch: Path) -> None:
    """Without Landlock (before Linux 5.13), `standstill` guards DMOJ's checks."""
    if not has_landlock():
        return
    paths = [rule.path for rule in narrowed(BASE_FILESYSTEM, readable) if not isinstance(rule, ExactDir)]
    walls = Landlock(strict=False).add_path_rule("/", access=AccessFs.READ_DIR)
    walls.add_path_rule(*filter(os.path.exists, paths), access=AccessFs.READ_FILE | AccessFs.EXECUTE)
    # The judge watches its children through /proc, and gives compilers a terminal.
    in_place = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE | AccessFs.IOCTL_DEV
    walls.add_path_rule("/proc", "/dev/null", "/dev/ptmx", "/dev/pts", access=in_place)
    walls.add_path_rule(scratch, access=~AccessFs(0))
    walls.apply()
