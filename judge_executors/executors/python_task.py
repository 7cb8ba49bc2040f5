"""The files of a submission to a task, run under pytest by a warm parent of their own."""

import os
from pathlib import Path

from dmoj.error import CompileError

from judge_executors.executors import python
from judge_executors.sandbox.confined import PROGRAM_NAME
from judge_executors.sandbox.jail import Jail
from judge_executors.sandbox.supervisor import run
from judge_executors.sandbox.task_jail import MAX_FILE_BYTES, SCRATCH, TaskJail


class Executor(python.Executor):
    fsize = MAX_FILE_BYTES
    jail_type = TaskJail
    files: dict[str, bytes] = {}  # by their paths. A keyword of the constructor.
    shares_process = False  # likewise

    def compile(self) -> str:
        self._driver, self._preloaded = "python_task", ("python_task",)
        self._folder = os.path.realpath(self._file())
        Path(self._folder, SCRATCH).mkdir()
        for name, content in self.files.items():
            path = Path(self._folder, "code", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        ran = run(self, b"", python.COMPILE_LIMITS, ["--check"])
        if ran.stdout != b"started":
            cause = ran.stderr.decode(errors="replace")
            raise RuntimeError(f"Tasks need pytest beside the judge, and it does not start: {cause}")
        if ran.failure:
            raise CompileError(ran.stderr or f"The source cannot be compiled: {ran.failure}")
        return self.get_executable()

    def fitted(self, jail: Jail) -> Jail:
        if isinstance(jail, TaskJail):
            jail.has_neighbour = jail.opens_alone = not self.shares_process
        return jail


def compiled_task(files: dict[str, bytes], shares_process: bool = False) -> Executor:
    """Raises DMOJ's `CompileError`. The caller must `cleanup()` what it gets."""
    return Executor(PROGRAM_NAME, b"", files=files, shares_process=shares_process)
