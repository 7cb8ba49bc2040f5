"""What our executors add to DMOJ's, through its extension points."""

import errno
import math
import os
import signal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dmoj.cptbox import IsolateTracer, TracedPopen, syscalls
from dmoj.cptbox.compiler_isolate import CompilerIsolateTracer
from dmoj.cptbox.filesystem_policies import FilesystemAccessRule
from dmoj.cptbox.handlers import ACCESS_EACCES
from dmoj.error import CompileError

from judge_executors.sandbox.jail import Jail
from judge_executors.sandbox.paths import Visible, narrowed
from judge_executors.sandbox.privacy import show_memory
from judge_executors.sandbox.speedometer import Speedometer
from judge_executors.sandbox.stopwatch import Stopwatch
from judge_executors.scratch import free_bytes, why_no_room

if TYPE_CHECKING:
    from dmoj.executors.compiled_executor import CompiledExecutor as _StockExecutor
else:
    _StockExecutor = object

# Names the source file. A problem's own name could shadow a module, as `random` does in Python.
PROGRAM_NAME = "solution"

# Memory is limited by what a program uses, which the supervisor watches. What it only reserves,
# such as a huge thread stack, is free up to this backstop.
RESERVE_KB = 8 * 1024 * 1024
MAX_BUILD_BYTES = 256 << 20  # what a compiler that filled the disk may have freed again as it ended


class Confined(_StockExecutor):
    """Put before a stock executor class among the bases."""

    # CPU time counts from when a file whose name ends like this is first opened. A native program
    # has no such moment, so by default it counts from the loader's first file. With None, the
    # jail starts the clock.
    clock_starts_at: str | None = ""
    # How the names of a JIT's threads start. Their time counts against the limit, but not for points.
    compiler_threads: tuple[str, ...] = ()
    # Found in stderr when the runtime gave up for lack of memory.
    out_of_memory_marks: tuple[bytes, ...] = ()
    # What the runtime itself may use on top of the problem's memory limit.
    runtime_memory_kb = 0
    # Files to put beside the source, by name. A keyword of the constructor.
    extra_files: dict[str, str] = {}
    # Set for the runs whose time counts for points.
    speedometer: Speedometer | None = None
    # Another program waits for what it prints, so we add no buffer to those of its runtime.
    is_interactive = False
    # The file that it may write in place of stdout.
    output_path: str | None = None
    # For programs that are only run, and not judged.
    wall_seconds = math.inf
    keeps_long_stderr = False

    nproc = -1  # root ignores this limit, so the jail does its work
    fsize = 32 * 1024 * 1024  # the output limit: stdout and stderr are files in memory
    address_grace = data_grace = RESERVE_KB
    compiler_time_limit = 60  # wall time, so generous enough for a loaded machine
    compiler_memory_kb = 4 * 1024 * 1024

    @classmethod
    def runtime_paths(cls) -> list[str]:
        """Files and folders, outside the system's libraries, that the toolchain must read."""
        return []

    def create_files(self, problem_id: str, source_code: bytes, *args: Any, **kwargs: Any) -> None:
        super().create_files(problem_id, source_code, *args, **kwargs)
        for name, text in self.extra_files.items():
            Path(self._file(name)).write_text(text, encoding="utf-8")

    def get_fs(self) -> list[FilesystemAccessRule]:
        return narrowed(super().get_fs(), [*self.runtime_paths(), self._file()])

    def get_security(self, launch_kwargs: dict[str, Any] | None = None, extra_fs: None = None) -> Jail:
        show_memory()
        options = launch_kwargs or {}
        stopwatch = options.get("stopwatch") or Stopwatch(self.clock_starts_at)
        jail = options.get("jail") or self.fitted(Jail(self.get_fs(), stopwatch))
        self._add_syscalls(jail, self.get_allowed_syscalls())
        jail.tighten()
        return jail

    def fitted(self, jail: Jail) -> Jail:
        if self.is_interactive or self.output_path:
            jail.opens_alone, jail.output_path = True, self.output_path
        return jail

    def retire(self) -> None:
        """Ends the warm parents that only this program has."""

    def get_compiler_security(self) -> IsolateTracer:
        show_memory()
        # Copies, because judge 4.1.0 appends to these lists, which all submissions share.
        security = CompilerIsolateTracer(tmpdir=self._dir, read_fs=[], write_fs=list(self.compiler_write_fs))
        security.read_fs_jail = Visible([*self.get_fs(), *self.compiler_read_fs])
        security[syscalls.sys_socket] = ACCESS_EACCES
        return self._add_syscalls(security, self.compiler_syscalls)

    def get_compile_env(self) -> dict[str, str]:
        # The stock compiler inherits the whole environment, API keys and all.
        return {"PATH": os.environ.get("PATH", os.defpath), "LANG": "C.UTF-8", "HOME": self._file()}

    def get_compile_popen_kwargs(self) -> dict[str, Any]:
        return {**super().get_compile_popen_kwargs(), "memory": self.compiler_memory_kb}

    def get_compile_output(self, process: TracedPopen) -> bytes:
        try:
            return super().get_compile_output(process)
        except CompileError as error:
            is_ours = process.is_tle or process.is_ole or process.protection_fault
            if process.returncode == -signal.SIGKILL and not is_ours:
                raise RuntimeError("the compiler was killed from outside") from None
            # Code can make a compiler say anything, so the disk must bear it out.
            says_full = "no space left on device" in error.message.lower()
            if why_no_room() or (says_full and free_bytes() < MAX_BUILD_BYTES):
                raise OSError(errno.ENOSPC, f"No space left to compile in {self._dir}") from None
            raise
        finally:
            if process.returncode is None:  # the stock code leaves a flooding compiler running
                process.kill()
                process.wait()
