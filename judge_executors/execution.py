"""Running a program once, in a folder that it may write to."""

import os
import resource
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from dmoj.error import CompileError

from judge_executors.executions import MAX_OUTPUT_BYTES, Executed, Execution, Step
from judge_executors.executors import executor_of, python
from judge_executors.graders import COLOUR_CODE
from judge_executors.graders.self_test import self_test_failure
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Limits
from judge_executors.results import Result, Verdict
from judge_executors.sandbox.confined import PROGRAM_NAME, Confined
from judge_executors.sandbox.jail import Jail
from judge_executors.sandbox.stopwatch import Stopwatch
from judge_executors.sandbox.supervisor import Launch, run
from judge_executors.sandbox.task_jail import WritingJail
from judge_executors.sandbox.warm import ForkJail
from judge_executors.toolchains import missing_toolchain

PRELUDES = {"csharp": "#define DEBUG\n#line 1\n"}  # or every `Debug.Assert` would pass
NOTES = {Verdict.MLE: "it passed the memory limit", Verdict.OLE: "it passed the output limit"}


class _InFolder(Confined):
    fsize = MAX_OUTPUT_BYTES
    keeps_long_stderr = True
    files: dict[str, bytes] = {}  # a keyword of the constructor

    def create_files(self, problem_id: str, source_code: bytes, *args: Any, **kwargs: Any) -> None:
        super().create_files(problem_id, source_code, *args, **kwargs)
        taken = self.taken_names()
        for name, content in self.files.items():
            if Path(name).parts[0] in taken:
                raise CompileError(f"The file {name} is in the way of the judge's own. Give it another name.")
            path = Path(self._file(name))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def taken_names(self) -> set[str]:
        return {*os.listdir(self._file()), "setbufsize.so", "classes", PROGRAM_NAME}

    def get_security(self, launch_kwargs: dict[str, Any] | None = None, extra_fs: None = None) -> Jail:
        assert launch_kwargs
        jail = WritingJail(self.get_fs(), launch_kwargs["stopwatch"])
        jail.allow_writing(os.path.realpath(self._file()))
        return super().get_security({**launch_kwargs, "jail": jail})

    def get_cmdline(self, **kwargs: Any) -> list[str]:
        command, *arguments = super().get_cmdline(**kwargs)
        # Tests in Java are often plain asserts, which would all pass without this.
        return [command, *(["-ea"] if Path(command).name == "java" else []), *arguments]


class _PythonJail(WritingJail, ForkJail):
    def admit(self, child: int, folder: str, stopwatch: Stopwatch) -> None:
        super().admit(child, folder, stopwatch)
        self.allow_writing(folder)
        resource.prlimit(child, resource.RLIMIT_FSIZE, (MAX_OUTPUT_BYTES, MAX_OUTPUT_BYTES))


class _Python(_InFolder, python.Executor):
    jail_type = _PythonJail

    def taken_names(self) -> set[str]:
        return set()  # the source is compiled from memory


@cache
def _executor(language: str) -> type[Confined]:
    if language == "python":
        return _Python
    judged = executor_of(LANGUAGES[language])
    return type("Executor", (_InFolder, judged), {"__module__": judged.__module__})  # DMOJ reads that name


def execute(request: Execution) -> Result:
    if cause := missing_toolchain(LANGUAGES[request.language]) or self_test_failure(request.language):
        return Result(Verdict.IE, message=cause)
    began = time.monotonic()
    try:
        program = _executor(request.language)(
            PROGRAM_NAME,
            (PRELUDES.get(request.language, "") + request.source).encode(errors="replace"),
            files=request.files,
            compiler_time_limit=request.compile_seconds,
        )
    except CompileError as error:
        message = COLOUR_CODE.sub("", error.message).replace("\r\n", "\n")
        status = None if message.startswith("compiler timed out") else 1
        return Executed(Verdict.CE, compiling=Step(status, time.monotonic() - began, stderr=message.encode()))
    compiling = Step(0, time.monotonic() - began)
    try:
        program.wall_seconds = request.run_seconds
        # Threads may use several cores, so only the wall time is to end it.
        ran = run(program, request.stdin, Limits(request.run_seconds * 1000, request.memory_kb))
        files = _fetched(Path(program._file()).resolve(), request.fetched_paths)
    finally:
        program.cleanup()
    return Executed(ran.failure or Verdict.AC, compiling=compiling, running=_step(ran), files=files)


def _step(ran: Launch) -> Step:
    status = None if ran.failure is Verdict.TLE else ran.exit_status or int(bool(ran.failure))
    note = ran.feedback if ran.failure is Verdict.RTE else NOTES.get(ran.failure or Verdict.AC)
    stderr = ran.stderr + (f"\nThe program was stopped: {note}.\n".encode() if note else b"")
    return Step(status, ran.wall_ms / 1000, ran.stdout, stderr)


def _fetched(folder: Path, names: Sequence[str]) -> dict[str, bytes]:
    files, room = {}, MAX_OUTPUT_BYTES
    for name in names:
        path = (folder / name).resolve()
        if path.is_relative_to(folder) and path.is_file() and path.stat().st_size <= room:
            files[name] = path.read_bytes()
            room -= len(files[name])
    return files
