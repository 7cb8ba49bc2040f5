"""What is built once from our own sources, such as a precompiled header, and kept for all submissions.

A locked-down worker can only read the cache, and so can the compilers that it starts. It asks its
helper, which stays outside the lockdown and is told nothing but a recipe's name.
"""

import fcntl
import hashlib
import inspect
import math
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from judge_executors.outside import outside

Recipe = Callable[[Path], None]

DAY_SECONDS = 24 * 3600
KEPT_UNUSED_SECONDS = 14 * DAY_SECONDS

_recipes: dict[str, Recipe] = {}


def _cache_folder() -> Path:
    home = os.path.expanduser("~")
    # A service's account may have no home of its own.
    folder = f"{home}/.cache/codearena" if os.access(home, os.W_OK) else f"/var/tmp/codearena-{os.geteuid()}"
    return Path(os.path.realpath(folder))


# An executor that uses it lists it in its `runtime_paths`.
CACHE = _cache_folder()


def prebuilt(
    *, programs: Sequence[str | None], texts: Sequence[str] = ()
) -> Callable[[Recipe], Callable[[], Path]]:
    """Turns a recipe, which fills a folder, into a function that gives the filled folder.

    It is built on first use, and anew when the recipe's module, one of the toolchain's `programs`
    or one of the `texts` has changed. Use it at the top level of an executor's module.
    """

    def decorate(recipe: Recipe) -> Callable[[], Path]:
        stamps = [(each, os.path.getmtime(each)) for each in programs if each and os.path.exists(each)]
        key = repr((stamps, list(texts), Path(inspect.getfile(recipe)).read_bytes()))
        language = recipe.__module__.rpartition(".")[2]
        name = f"{language}-{recipe.__name__.strip('_')}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
        _recipes[name] = recipe
        return lambda: _filled(name)

    return decorate


def rebuild(folder: Path) -> None:
    """Runs the recipe again on its filled folder, which others may be reading."""
    _build(folder.name, is_again=True)


def run_tool(*command: str | Path | None, cwd: Path, **environment: str) -> str:
    """Runs a step of a recipe, outside the sandbox, and gives its output."""
    environment = {"PATH": os.environ.get("PATH", os.defpath), "HOME": str(cwd), **environment}
    arguments = list(map(str, command))
    ran = subprocess.run(arguments, cwd=cwd, env=environment, input="", capture_output=True, text=True)
    if ran.returncode:
        raise RuntimeError(f"{arguments[0]} failed: {(ran.stdout + ran.stderr)[-2000:]}")
    return ran.stdout


def create_cache() -> None:
    """Before the lockdown, whose rules name it."""
    with suppress(OSError):  # only a language that needs the cache should fail for it
        CACHE.mkdir(mode=0o700, parents=True, exist_ok=True)


def _filled(name: str) -> Path:
    _check_owner()
    if DAY_SECONDS < _unused_seconds(name) < math.inf:
        _note_use(name)
    if not _done_mark(name).exists():
        _build(name)
    return CACHE / name


@cache
def _check_owner() -> None:
    CACHE.mkdir(mode=0o700, parents=True, exist_ok=True)
    if CACHE.stat().st_uid != os.geteuid():
        raise RuntimeError(f"{CACHE} belongs to another user, so it cannot be trusted. Remove it.")


def _done_mark(name: str) -> Path:
    return CACHE / name / ".done"


def _unused_seconds(name: str) -> float:
    try:
        return time.time() - _done_mark(name).stat().st_mtime
    except FileNotFoundError:
        return math.inf


@outside
def _build(name: str, is_again: bool = False) -> None:
    """In the final place, since tools write their paths into what they make."""
    try:
        recipe = _recipes[name]
        with open(CACHE / f"{name}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not _done_mark(name).exists():
                shutil.rmtree(CACHE / name, ignore_errors=True)  # left by a build that was stopped
                (CACHE / name).mkdir()
                recipe(CACHE / name)
            elif is_again:
                recipe(CACHE / name)
            _done_mark(name).touch()
    except Exception as error:
        raise RuntimeError(f"cannot build {CACHE / name}: {type(error).__name__}: {error}") from None
    _prune()


@outside
def _note_use(name: str) -> None:
    if name in _recipes:
        with suppress(OSError):  # the cache may be read-only
            os.utime(_done_mark(name))


def _prune() -> None:
    """Only a build makes the cache grow, so each one removes what has long been unused."""
    for path in CACHE.glob("*.lock"):
        with suppress(OSError), path.open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # A build that was stopped has no mark, and its lock tells its age.
            if min(_unused_seconds(path.stem), time.time() - path.stat().st_mtime) > KEPT_UNUSED_SECONDS:
                _done_mark(path.stem).unlink(missing_ok=True)
                shutil.rmtree(CACHE / path.stem, ignore_errors=True)
                path.unlink()
