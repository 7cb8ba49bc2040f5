"""Executors for a jury's programs, which have files beside them and may write in one folder."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from dmoj.cptbox import TracedPopen
from dmoj.error import CompileError

from judge_executors.executors import c, cpp, executor_of
from judge_executors.executors.c_family import LINK_FLAGS, made_from
from judge_executors.jury import binaries
from judge_executors.languages import LANGUAGES
from judge_executors.runtime import runtime_file
from judge_executors.sandbox.confined import PROGRAM_NAME, Confined
from judge_executors.sandbox.jail import Jail
from judge_executors.sandbox.stopwatch import Stopwatch
from judge_executors.sandbox.task_jail import WritingJail
from judge_executors.sandbox.warm import Child, ForkJail, retire

CASE_FOLDER = ".case"  # no file of a program starts with a dot
PARENT_SOURCE = "jury_parent.c"
SOURCE_SUFFIXES = {"c": (".c",), "cpp": (".cc", ".cpp", ".cxx", ".c++", ".C")}
# Old programs may use what newer standards have taken out.
COMMANDS: dict[str, list[tuple[str | None, ...]]] = {
    "c": [c.COMMAND],
    "cpp": [cpp.GCC_COMMAND, (*cpp.GCC_COMMAND, "-std=gnu++11", "-fpermissive")],
}


class _Jail(WritingJail):
    def allow_case_in(self, folder: str) -> None:
        self.opens_alone = True
        self.allow_writing(os.path.join(folder, CASE_FOLDER))


class _ForkJail(_Jail, ForkJail):
    def admit(self, child: int, folder: str, stopwatch: Stopwatch) -> None:
        super().admit(child, folder, stopwatch)
        self.allow_case_in(folder)


class _OfJury(Confined):
    jail_type = _ForkJail
    is_interactive = True
    files: dict[str, str] = {}  # a keyword of the constructor

    def create_files(self, problem_id: str, source_code: bytes, *args: Any, **kwargs: Any) -> None:
        for name, text in self.files.items():
            (path := Path(self._file(name))).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode(errors="replace"))
        super().create_files(problem_id, source_code, *args, **kwargs)

    def get_security(self, launch_kwargs: dict[str, Any] | None = None, extra_fs: None = None) -> Jail:
        assert launch_kwargs
        if "jail" not in launch_kwargs:
            jail = _Jail(self.get_fs(), launch_kwargs["stopwatch"])
            jail.allow_case_in(os.path.realpath(self._file()))
            launch_kwargs = {**launch_kwargs, "jail": jail}
        return super().get_security(launch_kwargs)


class _Native(_OfJury):
    """It is compiled once on a machine, and forked for each case."""

    language: str
    binary = b""  # a keyword of the constructor, for a parent

    def compile(self) -> str:
        key = repr((made_from(PARENT_SOURCE), COMMANDS[self.language], self.source, self.files))
        self._key = hashlib.sha256(key.encode()).hexdigest()
        self.binary = self.binary or binaries.stored(self._key) or self._compiled()
        self._executable = self.get_compiled_file()
        return self._executable

    def _compiled(self) -> bytes:
        suffixes = SOURCE_SUFFIXES[self.language]
        Path(self._file(parent := f".parent{suffixes[0]}")).write_text(runtime_file(PARENT_SOURCE))
        sources = [*self.source_paths, *(name for name in self.files if name.endswith(suffixes)), parent]
        errors = []
        for command in COMMANDS[self.language]:
            link = (*LINK_FLAGS, "-Wl,--wrap=main,-z,now", "-o", self.get_compiled_file())
            try:
                self.get_compile_output(
                    self.create_compile_process([*map(str, command), "-I.", *sources, *link])
                )
            except CompileError as error:
                errors.append(error)
            else:
                binary = Path(self.get_compiled_file()).read_bytes()
                with suppress(OSError):  # it then costs another compilation
                    binaries.store(self._key, binary)
                return binary
        raise errors[0]

    def launch(self, *arguments: str, **options: Any) -> Child | TracedPopen:
        if "jail" in options:  # as the parent
            Path(self.get_compiled_file()).write_bytes(self.binary)
            os.chmod(self.get_compiled_file(), 0o700)
            return super().launch(**options)
        child = Child(self._parent, (self._key,), _ForkJail)
        request = "".join(f"{word}\0" for word in (PROGRAM_NAME, *arguments)).encode(errors="replace")
        child.start(request, os.path.realpath(self._file()), options, self)
        return child

    def _parent(self) -> Confined:
        return type(self)(PROGRAM_NAME, self.source, files=self.files, binary=self.binary)

    def retire(self) -> None:
        retire((self._key,), _ForkJail)


@cache
def jury_executor(language: str) -> type[Confined]:
    judged = executor_of(LANGUAGES[language])
    bases = (_Native if language in COMMANDS else _OfJury, judged)
    return type(
        "Executor", bases, {"__module__": judged.__module__, "language": language}
    )  # DMOJ reads that name
