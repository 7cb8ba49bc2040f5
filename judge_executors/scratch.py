"""Scratch folders that do not outlive their process, even if it is killed outright."""

import atexit
import fcntl
import os
import shutil
import subprocess
import tempfile
import threading
import weakref
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

PREFIX = "codearena-scratch-"
LEAST_FREE_BYTES = 1 << 20
# It waits for a line, or for the end of its input when we die. Our children may write for a moment longer.
JANITOR = 'read _; for try in 1 2 3; do chmod -R u+rwx -- "$0"; rm -rf -- "$0" && break; sleep 1; done'

_making = threading.Lock()
_folders: "weakref.WeakSet[Any]" = weakref.WeakSet()


def _disown_folders() -> None:
    """Or a forked child would remove its parent's as it exits."""
    for folder in _folders:
        folder._finalizer.detach()
    _making.release()


os.register_at_fork(before=_making.acquire, after_in_parent=_making.release, after_in_child=_disown_folders)


def scratch_folder(purpose: str) -> "tempfile.TemporaryDirectory[str]":
    with _making:
        if not os.path.isdir(_root(os.getpid())):  # a cleaner of old files has been there
            _root.cache_clear()
        _folders.add(folder := tempfile.TemporaryDirectory(prefix=f"{purpose}-", dir=_root(os.getpid())))
        return folder


def free_bytes() -> int:
    disk = os.statvfs(tempfile.gettempdir())
    is_out_of_files = disk.f_files and not disk.f_favail
    return 0 if is_out_of_files else disk.f_bavail * disk.f_frsize


def why_no_room() -> str | None:
    if free_bytes() < LEAST_FREE_BYTES:
        return f"The disk of {tempfile.gettempdir()} is full. Make room there, or set TMPDIR to another."
    return None


@cache
def _root(pid: int) -> str:
    """The process's own folder, which it keeps locked. A forked child makes another."""
    _remove_abandoned()
    while True:
        root = os.path.realpath(tempfile.mkdtemp(prefix=PREFIX))  # the sandbox refuses paths through links
        with suppress(FileNotFoundError):  # until it is locked, others take it for abandoned
            fcntl.flock(os.open(root, os.O_RDONLY), fcntl.LOCK_EX)
            os.stat(root)
            break
    janitor = subprocess.Popen(
        ["/bin/sh", "-c", JANITOR, root],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={"PATH": os.defpath},
        start_new_session=True,  # or a signal to our whole group would end it too
    )
    atexit.register(lambda: os.getpid() == pid and janitor.communicate(b"\n"))
    return root


def _remove_abandoned() -> None:
    """Those whose janitor died too, as in a power cut."""
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if os.fstat(descriptor).st_uid == os.geteuid():
                    shutil.rmtree(folder)
            finally:
                os.close(descriptor)
