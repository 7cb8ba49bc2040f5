"""Files in, problems out. A format is a module with a `read` function, and a row in `FORMATS`."""

from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from problem_importers.findings import Finding, InputError, Skipped, Unanswered, Untimed

__all__ = ["FORMATS", "Finding", "InputError", "Skipped", "Unanswered", "Untimed"]


def _reader(module: str) -> Callable[[Path], Iterator[Finding]]:
    """It loads when it is used, since some formats need slow libraries."""
    return lambda path: import_module(f"{__name__}.{module}").read(path)


# Each reader streams, runs nothing that it reads, and gives the same findings every time.
FORMATS: dict[str, Callable[[Path], Iterator[Finding]]] = {
    "apps": _reader("apps"),
    "humaneval": _reader("humaneval"),
    "mbpp": _reader("mbpp"),
    "livecodebench": _reader("livecodebench"),
    "codecontests": _reader("codecontests"),
    "taco": _reader("taco"),
    "codeforces": _reader("codeforces"),
    "kattis": _reader("contests.kattis"),
    "polygon": _reader("contests.polygon"),
    "dmoj": _reader("contests.dmoj"),
    "leetcode": _reader("leetcode.graphql"),
    "leetcode-dataset": _reader("leetcode.dataset"),
    "mercury": _reader("leetcode.mercury"),
    "tasks": _reader("tasks"),
    "benchmark": _reader("benchmark"),
    "bundle": _reader("bundles"),
}
