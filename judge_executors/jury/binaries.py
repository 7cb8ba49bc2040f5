"""Compiled checkers and interactors, kept where no sandbox can read them."""

import os
import re
from contextlib import suppress
from pathlib import Path

from judge_executors.outside import outside
from judge_executors.sandbox.prebuilt import CACHE

FOLDER = CACHE.with_name(f"{CACHE.name}-jury")
MAX_BYTES = 512 << 20  # those used last stay


@outside
def stored(key: str) -> bytes | None:
    with suppress(OSError):
        os.utime(path := _path(key))
        return path.read_bytes()
    return None


@outside
def store(key: str, binary: bytes) -> None:
    unfinished = _path(key).with_suffix(f".{os.getpid()}")
    unfinished.write_bytes(binary)
    unfinished.replace(_path(key))
    room = MAX_BYTES
    for path in sorted(FOLDER.iterdir(), key=os.path.getmtime, reverse=True):
        if (room := room - path.stat().st_size) < 0:
            path.unlink()


def _path(key: str) -> Path:
    FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    if FOLDER.stat().st_uid != os.geteuid() or not re.fullmatch("[0-9a-f]{64}", key):
        raise PermissionError(f"{FOLDER} cannot be trusted")
    return FOLDER / key
