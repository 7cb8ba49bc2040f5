"""On PostgreSQL the bundles are in the database, and each machine caches those that it reads."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

from django.db import transaction

from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.hosts.standalone.home import HOME
from codearena_dmoj.hosts.standalone.quick_copies import read_quickly
from codearena_dmoj.models import BundlePart, StoredProblem
from codearena_dmoj.problems.storage import editing_problems
from judge_executors.bundle import content_hash, read_bundle, tests_hash
from judge_executors.problem import Problem

CACHE = HOME / "cache" / "bundles"  # a folder for each content hash
PART_BYTES = 8 << 20


@transaction.atomic
def share(code: str, bundle: Problem, folder: Path) -> None:
    """`folder` is where it has just been written."""
    BundlePart.objects.filter(code=code).delete()
    version = content_hash(bundle)
    for path in (folder / "problem.yml", *folder.glob("data-*.zip")):
        with path.open("rb") as file:
            while content := file.read(PART_BYTES):
                BundlePart.objects.create(code=code, content_hash=version, file=path.name, content=content)


def share_missing(problems_folder: Path) -> None:
    """Those of this home that an earlier release stored, or that were restored from a backup."""
    missing = StoredProblem.objects.exclude(tests_hash="").exclude(code__in=BundlePart.objects.values("code"))
    for code in missing.values_list("code", flat=True):
        folder = problems_folder / code
        with suppress(ValueError):  # another home may have it
            bundle = read_bundle(folder)
            with editing_problems():
                if missing.filter(code=code, tests_hash=tests_hash(bundle)).exists():
                    share(code, bundle, folder)


def read_shared(code: str) -> Problem | None:
    """None if the database lacks it. Raises ValueError if it is damaged there."""
    version = BundlePart.objects.filter(code=code).values_list("content_hash", flat=True).first()
    if not version:
        return None
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        folder = CACHE / Path(version).name
        with suppress(FileNotFoundError, ValueError):  # not there yet, or damaged
            os.utime(folder)
            return read_quickly(folder, lambda: read_bundle(folder))
        return read_bundle(_fetch(code))


def _fetch(code: str) -> Path:
    unfinished = CACHE.with_suffix(".unfinished")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir()
    version = "none"
    try:
        # One query, so that the parts are of one version, which may be newer than the one looked for.
        for part in BundlePart.objects.filter(code=code).order_by("id").iterator(chunk_size=2):
            version = Path(part.content_hash).name
            with open(unfinished / Path(part.file).name, "ab") as file:
                file.write(part.content)
        shutil.rmtree(CACHE / version, ignore_errors=True)
        _shrink_cache_to((arena_settings().bundle_cache_mb << 20) - _size(unfinished))
        return unfinished.rename(CACHE / version)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def _shrink_cache_to(max_bytes: int) -> None:
    """Those read last stay."""
    for folder in sorted(CACHE.iterdir(), key=os.path.getmtime, reverse=True):
        if (max_bytes := max_bytes - _size(folder)) < 0:
            shutil.rmtree(folder)


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.iterdir())
