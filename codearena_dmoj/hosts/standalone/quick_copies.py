"""A small bundle's problem is also kept as one file, which is much quicker to read than its archive.

Like a file of bytecode, the copy starts with a stamp of what it was made from, and is made again if that
has changed. It is never read from a bundle that a user brings.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from judge_executors.bundle import from_json, replacing, to_json
from judge_executors.problem import Problem

NAME = "problem.cache"
SOURCES = (".yml", ".zip")
MAX_BYTES = 1 << 20  # of tests. Larger ones take far longer to judge than to read


def read_quickly(folder: Path, read_slowly: Callable[[], Problem]) -> Problem:
    stamp = _stamp(folder)  # first, so that a copy never has the stamp of a newer version
    with suppress(OSError, ValueError), open(folder / NAME, "rb") as copy:
        if copy.readline() == stamp:
            return from_json(copy.read())
    problem = read_slowly()
    _write(problem, folder, stamp)
    return problem


def keep_copy(problem: Problem, folder: Path) -> None:
    """Of a bundle that has just been written."""
    _write(problem, folder, _stamp(folder))


def _write(problem: Problem, folder: Path, stamp: bytes) -> None:
    with suppress(OSError):  # the bundle will do
        (folder / NAME).unlink(missing_ok=True)
        if sum(case.size for case in problem.all_cases) <= MAX_BYTES:
            with replacing(folder / NAME) as unfinished:
                unfinished.write_bytes(stamp + to_json(problem))


def _stamp(folder: Path) -> bytes:
    try:
        stats = {each.name: each.stat() for each in os.scandir(folder) if each.name.endswith(SOURCES)}
    except OSError:
        stats = {}
    return f"{sorted((name, each.st_size, each.st_mtime_ns) for name, each in stats.items())}\n".encode()
