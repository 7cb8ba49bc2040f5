"""Running a linter at a low priority, with limits, no secrets, and none of the machine's own files."""

import glob
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO

from platformdirs import user_cache_path
from py_landlock import AccessFs, Landlock, LandlockError, get_abi_version

from judge_executors.toolchains import TOOLCHAIN_FOLDERS, home_of, installation_of

CPU_SECONDS = 120
WALL_SECONDS = 900  # at this priority, a busy machine leaves a linter little time
LIMITS = (f"--cpu={CPU_SECONDS}", f"--data={4 << 30}", f"--fsize={64 << 20}", "--core=0")
# Not /usr/local, where pip may have put this package with its hidden tests.
READABLE = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share"),
    *("/etc/ld.so.cache", "/etc/java*", "/etc/php*", "/var/lib/gems", "/dev/urandom", "/dev/random"),
    *map(str, TOOLCHAIN_FOLDERS),
)


def has_walls() -> bool:
    try:
        get_abi_version()
    except LandlockError:
        return False
    return True


def run_confined(command: list[str], folder: Path, stdout: IO[bytes], stderr: IO[bytes]) -> int:
    """Gives its exit status, which is negative if a limit ended it."""
    go_cache = user_cache_path("codearena-lint", ensure_exists=True)
    installation = installation_of(Path(command[0]).resolve())
    environment = {
        "PATH": os.pathsep.join([*(str(each / "bin") for each in TOOLCHAIN_FOLDERS), "/usr/bin", "/bin"]),
        **{"HOME": str(folder), "TMPDIR": str(folder), "LANG": "C.UTF-8"},
        **{"NODE_PATH": str(installation / "node_modules"), "CONDA_PREFIX": str(installation)},
        "JAVA_HOME": str(home_of("java")),
        "JAVA_TOOL_OPTIONS": "-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData",
        **{"GOCACHE": str(go_cache), "GOPATH": "/usr/share/gocode", "GOROOT": str(home_of("go"))},
        **{"GO111MODULE": "off", "GOTOOLCHAIN": "local", "GOFLAGS": "-p=1", "CGO_ENABLED": "0"},
    }

    def start() -> subprocess.Popen[bytes]:
        if has_walls():
            _raise_walls(command[0], [folder, go_cache])
        return subprocess.Popen(
            ["nice", "-n10", "prlimit", *LIMITS, *command],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        )

    # Landlock binds one thread, and what that starts, for good. So the thread is thrown away.
    with ThreadPoolExecutor(1) as thread:
        process = thread.submit(start).result()
    try:
        with suppress(subprocess.TimeoutExpired):
            process.wait(WALL_SECONDS)
    finally:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
    return process.wait()


def _raise_walls(program: str, writable: list[Path]) -> None:
    readable = [program, *(path for pattern in READABLE for path in glob.glob(pattern))]
    walls = Landlock(strict=False).add_path_rule("/", access=AccessFs.READ_DIR)
    walls.add_path_rule(*readable, access=AccessFs.READ_FILE | AccessFs.EXECUTE)
    walls.add_path_rule("/dev/null", access=AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE)
    walls.add_path_rule(*writable, access=~AccessFs.EXECUTE)
    walls.apply()
