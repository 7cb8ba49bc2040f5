"""Files that have no path, and live in memory."""

import ctypes
import os

MFD_CLOEXEC = 1

_libc = ctypes.CDLL(None, use_errno=True)


def memory_file(name: str) -> int:
    """Conda's builds of Python lack `os.memfd_create`."""
    descriptor = _libc.memfd_create(name.encode(), MFD_CLOEXEC)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return descriptor
