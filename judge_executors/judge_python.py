"""The Python that runs the judge's workers and the submissions, whatever Python runs the arena.

It is always 3.11, the last on which the stock judge compiles, with the same series of each library.
"""

import os
import platform
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from judge_executors.toolchains import TOOLCHAIN_FOLDERS

VERSION = "3.11"
# By name, how its version starts. The extra `standalone` installs the same on Python 3.11.
LIBRARIES = {"numpy": "2", "scipy": "1", "sortedcontainers": "2", "sympy": "1", "pytest": "9"}
PACKAGES = {"dmoj": "4.1", "py_landlock": "0", **LIBRARIES}
REQUIREMENTS = [f"{name}=={series}.*" for name, series in PACKAGES.items()]
FOLDER = "python"  # in a toolchain folder
RECORD = ".packages"  # of the requirements. It is written last, so a stopped set-up is begun again


class NoJudgePython(OSError):
    """It could not be set up. The message says why, and what to do."""


@cache
def judge_python() -> str:
    """Sets one up if there is none, and tells of that on stderr. Raises `NoJudgePython`."""
    return found_python() or prepare()


def found_python() -> str | None:
    """One that was set up, or else our own if it is just like that."""
    for folder in (each / FOLDER for each in TOOLCHAIN_FOLDERS):
        if os.access(folder / RECORD, os.R_OK) and (folder / RECORD).read_text().split() == REQUIREMENTS:
            return str(folder / "bin/python")
    installed = _versions_in(sys.path)
    has_all = all(installed.get(name, "").startswith(f"{series}.") for name, series in PACKAGES.items())
    return sys.executable if has_all and platform.python_version().startswith(f"{VERSION}.") else None


def prepare(added_libraries: Iterable[str] = ()) -> str:
    """Gives the Python. It works in a process apart, as the installer starts threads and an event loop."""
    command = [sys.executable, "-m", "judge_executors.preparation", *added_libraries]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    ran = subprocess.run(command, env=environment, input="", stdout=subprocess.PIPE, text=True)
    if ran.returncode or not (python := found_python()):
        raise NoJudgePython(ran.stdout.strip() or "The set-up of the judge's Python was stopped.")
    return python


def added_libraries_name(version: str = "{}.{}".format(*sys.version_info)) -> str:
    return f"python{version}-libraries"


def added_library_folders() -> list[str]:
    """Where an operator has put more libraries for this interpreter. The user's own come first."""
    folders = (each / added_libraries_name() for each in reversed(TOOLCHAIN_FOLDERS))
    return [os.path.realpath(folder) for folder in folders if os.path.isdir(folder)]


@cache
def runtime_of(language: str) -> str:
    """For Python, this interpreter as submissions get it, such as `Python 3.11.7, numpy 2.4.6`."""
    if language != "python":
        return ""
    standard = {name: version for name, version in _versions_in(sys.path).items() if name in LIBRARIES}
    versions = standard | _versions_in(added_library_folders())
    return ", ".join([f"Python {platform.python_version()}", *map(" ".join, sorted(versions.items()))])


def _versions_in(folders: list[str]) -> dict[str, str]:
    """The first folder wins. `importlib.metadata` would slow the start of every worker."""
    records = (each.stem for folder in reversed(folders) for each in Path(folder).glob("*-*.dist-info"))
    return {name.lower(): version for name, _, version in (each.partition("-") for each in records)}
