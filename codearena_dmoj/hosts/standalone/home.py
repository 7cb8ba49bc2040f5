"""`CODEARENA_HOME`, the folder that holds all of a standalone arena's data."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from codearena_dmoj.errors import BadSetUp
from judge_executors.toolchains import is_readable_in_sandbox

HOME = Path(os.environ.get("CODEARENA_HOME") or user_data_path("codearena")).expanduser().resolve()
STAGE = HOME / ".restoring"  # where a backup is unpacked
MAX_SETTINGS_BYTES = 1_000_000


def create_home() -> None:
    if is_readable_in_sandbox(HOME):
        raise BadSetUp(f"Submissions could read {HOME}. Set CODEARENA_HOME to a folder outside the system's.")
    try:
        HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
        (HOME / "problems").mkdir(exist_ok=True)
    except OSError as error:
        raise BadSetUp(f"{HOME} cannot be used: {error.strerror}. Set CODEARENA_HOME to a folder.") from None


def lasting_files() -> list[Path]:
    """All but the locks, the caches, and what a killed restore has left."""
    found = []
    for folder, folders, names in os.walk(HOME, onerror=_unless_gone, followlinks=True):
        folders[:] = [name for name in folders if Path(folder, name) not in (HOME / "cache", STAGE)]
        found += [Path(folder, name) for name in names]
    return sorted(path for path in found if path.is_file() and path.suffix not in (".lock", ".cache"))


def _unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


@contextmanager
def setting_up() -> Iterator[None]:
    """Two commands may both be the first to use a home."""
    with open(HOME / "set-up.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@cache
def secret_key() -> str:
    path = HOME / "secret-key"
    with setting_up():
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


def saved_settings() -> Any:
    path = HOME / "settings.yml"
    if not os.path.exists(path):
        return {}
    from judge_executors import plain_yaml  # most homes have no such file, and need not wait for it

    try:
        if path.stat().st_size > MAX_SETTINGS_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_SETTINGS_BYTES:,} bytes")
        return plain_yaml.load(path.read_bytes(), allows_aliases=True) or {}
    except (OSError, ValueError) as error:
        raise BadSetUp(f"{path} cannot be read: {error}") from None
