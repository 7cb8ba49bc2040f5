"""The tests of a site's own problem, as its `init.yml` lists them. Nothing in that file is run."""

import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import Conflict
from codearena_dmoj.models import StoredProblem
from judge_executors import plain_yaml
from judge_executors.problem import Case


def site_cases(problem: StoredProblem) -> list[Case]:
    """Without those that a generator makes as the judge runs."""
    folder = current_host().bundle_folder(problem.code)
    try:
        settings = plain_yaml.load((folder / "init.yml").read_bytes())
        if not settings.get("archive"):
            return list(_cases(settings["test_cases"], lambda name: _inside(folder, name).read_bytes()))
        with zipfile.ZipFile(_inside(folder, settings["archive"])) as archive:
            return list(_cases(settings["test_cases"], archive.read))
    except (OSError, ValueError, KeyError, TypeError, AttributeError, zipfile.BadZipFile):
        raise Conflict(
            f"The site does not keep the tests of {problem.code} as a plain list of files."
        ) from None


def _cases(entries: list[dict[str, Any]], read: Callable[[str], bytes]) -> Iterator[Case]:
    for entry in entries:
        if "batched" in entry:
            yield from _cases(entry["batched"], read)
        elif entry.get("in") and entry.get("out"):
            given, wanted = (read(str(entry[key])).decode(errors="replace") for key in ("in", "out"))
            yield Case(given, wanted)


def _inside(folder: Path, name: str) -> Path:
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise ValueError(f"{name} is outside the problem's folder")
    return path
