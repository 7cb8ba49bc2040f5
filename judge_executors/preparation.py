"""Sets up the judge's Python, and the libraries that the arguments name. If it fails, stdout says why.

The interpreter and libseccomp come from conda-forge, so this needs no root and no system package.
"""

import asyncio
import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import rattler

from judge_executors.judge_python import (
    FOLDER,
    RECORD,
    REQUIREMENTS,
    VERSION,
    NoJudgePython,
    added_libraries_name,
    found_python,
)
from judge_executors.toolchains import TOOLCHAIN_FOLDERS

ADVICE = (
    "It needs conda-forge and PyPI once, and 1 GB of disk. Run `codearena prepare` to try again.\n"
    "For a machine with no network, run that on another one, and copy the folder that it names."
)


def _say(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def _own_toolchain_folder() -> Path:
    for folder in TOOLCHAIN_FOLDERS:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    raise NoJudgePython(
        f"The judge's Python cannot be set up: neither {' nor '.join(map(str, TOOLCHAIN_FOLDERS))} can be "
        "written. An administrator can run `codearena prepare` for all users."
    )


def _set_up(folder: Path) -> None:
    _say(f"Setting up the judge's own Python {VERSION} in {folder}. This is done once, and takes a minute.")
    shutil.rmtree(folder, ignore_errors=True)
    _say("  1/3 Fetching Python")
    compilers = [] if shutil.which("gcc") and shutil.which("g++") else ["gcc", "gxx"]
    with tempfile.TemporaryDirectory(dir=folder.parent) as downloads:
        asyncio.run(_fetch([f"python={VERSION}", "pip", "libseccomp", *compilers], folder, Path(downloads)))
    python, (judge, *others) = folder / "bin/python", REQUIREMENTS
    # Apart from the standard library, all of which a submission may read.
    target = f"--target={folder}/packages"
    search_path = 'import sys; sys.path.insert(1, sys.prefix + "/packages")\n'
    (folder / f"lib/python{VERSION}/site-packages/packages.pth").write_text(search_path)
    _say("  2/3 Compiling the DMOJ judge")
    _install(
        python,
        [target, "--no-cache-dir", judge],  # a cached build would need the system's libseccomp
        PATH=os.pathsep.join([*os.get_exec_path(), str(folder / "bin")]),
        CPPFLAGS=f"-I{folder}/include",
        # From the compiled module to the folder's libraries, wherever the folder is copied to.
        LDFLAGS=f"-L{folder}/lib -Wl,-rpath,$ORIGIN/../../../lib",
    )
    _say("  3/3 Installing libraries for submissions")
    _install(python, [target, "--only-binary=:all:", *others])
    (folder / RECORD).write_text("\n".join(REQUIREMENTS))


async def _fetch(packages: list[str], folder: Path, downloads: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        packages,
        gateway=rattler.Gateway(cache_dir=downloads),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, folder, cache_dir=downloads, execute_link_scripts=False)


def _add_libraries(names: list[str], folder: Path) -> None:
    """They replace those that were added before, unless this fails."""
    _say(f"Installing {', '.join(names)} in {folder}")
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        _install(found_python() or "", [f"--target={scratch}/new", "--", *names])
        with suppress(FileNotFoundError):
            folder.rename(f"{scratch}/old")
        os.rename(f"{scratch}/new", folder)


def _install(python: str | Path, arguments: list[str], **variables: str) -> None:
    # With -I, nothing that is installed for another Python or in the user's home passes for installed here.
    command = [python, "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments]
    ours = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    overrides = {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_USER": "0", "PIP_ROOT_USER_ACTION": "ignore"}
    ran = subprocess.run(command, env=ours | overrides | variables, capture_output=True, text=True)
    if ran.returncode:
        raise RuntimeError("\n".join((ran.stdout + ran.stderr).strip().splitlines()[-12:]))


def prepare(added_libraries: list[str]) -> None:
    if found_python() and not added_libraries:
        return
    os.umask(0o022)  # the arena may run as another user
    root = _own_toolchain_folder()
    with open(root / "python.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            if not found_python():
                _set_up(root / FOLDER)
        except Exception as error:  # the installer's errors have no common base
            raise NoJudgePython(f"The judge's Python cannot be set up: {error}\n{ADVICE}") from None
        try:
            if added_libraries:
                _add_libraries(added_libraries, root / added_libraries_name(VERSION))
        except RuntimeError as error:
            raise NoJudgePython(
                f"The libraries cannot be installed, so nothing was changed: {error}"
            ) from None


if __name__ == "__main__":
    try:
        prepare(sys.argv[1:])
    except OSError as error:
        print(error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(1)
