"""One call of a jury's program, for one case."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from dmoj.error import CompileError

from judge_executors.groups import case_points
from judge_executors.jury import conventions
from judge_executors.jury.conventions import ANSWER, FEEDBACK, INPUT, OUTPUT, Ruling, limits_of_checker
from judge_executors.jury.executors import CASE_FOLDER, jury_executor
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Group, JuryProgram, Limits
from judge_executors.results import ProblemFault, Verdict
from judge_executors.sandbox.confined import PROGRAM_NAME, Confined
from judge_executors.sandbox.interaction import Talk, interact
from judge_executors.sandbox.supervisor import Launch, run
from judge_executors.toolchains import missing_toolchain

KEPT_PROGRAMS = 16
MAX_COMMENT_BYTES = 2000


class Jury:
    """A compiled program. Its calls raise `ProblemFault` if it fails."""

    def __init__(self, program: JuryProgram, role: str) -> None:
        self._program, self._role = program, role
        if cause := missing_toolchain(LANGUAGES[program.language]):
            raise ProblemFault(f"The problem's {role} cannot run here. {cause}")
        try:
            self._compiled = jury_executor(program.language)(
                PROGRAM_NAME, program.source.encode(errors="replace"), files=program.files
            )
        except CompileError as error:
            raise ProblemFault(f"The problem's {role} does not compile.", error.message) from None
        self._folder = Path(os.path.realpath(self._compiled._file()), CASE_FOLDER)
        (self._folder / FEEDBACK).mkdir(parents=True)

    def check(self, given: bytes, output: bytes, answer: bytes, group: Group, limits: Limits) -> Ruling:
        names = conventions.CHECKER_FILES[self._program.convention]
        with self._files(names, {INPUT: given, OUTPUT: output, ANSWER: answer}) as paths:
            arguments = (*paths, *self._program.arguments, *group.checker_arguments)
            ran = run(
                self._compiled, b"" if OUTPUT in names else output, limits_of_checker(limits), arguments
            )
            return self._ruling(ran, group)

    def interact(
        self, submission: Confined, given: bytes, answer: bytes, group: Group, limits: Limits
    ) -> tuple[Launch, Ruling]:
        """The launch's `stdout` is what the interactor wrote to its output file, for a checker."""
        names = conventions.INTERACTOR_FILES[self._program.convention]
        with self._files(names, {INPUT: given, ANSWER: answer, OUTPUT: b""}) as paths:
            arguments = (*paths, *self._program.arguments, *group.checker_arguments)
            talk = Talk(self._compiled, limits_of_checker(limits), arguments, self._lets_go_on)
            ran, interactor = interact(submission, limits, talk)
            if not interactor:
                return ran, Ruling(0)
            ruling = self._ruling(interactor, group)
            return replace(ran, stdout=self._written(OUTPUT, self._compiled.fsize)), ruling

    def why_invalid(self, given: bytes, group: Group, limits: Limits) -> str | None:
        arguments = (*self._program.arguments, *group.validator_arguments)
        ran = run(self._compiled, given, limits_of_checker(limits), arguments)
        if ran.failure not in (None, Verdict.IR, Verdict.RTE):  # a failed assert is how many say no
            raise self._fault(ran, str(ran.failure))
        if ran.exit_status == conventions.RIGHT[self._program.convention]:
            return None
        return _text(ran.stderr or ran.stdout[-MAX_COMMENT_BYTES:]) or f"It exited with {ran.exit_status}."

    def close(self) -> None:
        self._compiled.retire()
        self._compiled.cleanup()

    def _lets_go_on(self, status: int) -> bool:
        return status in (conventions.RIGHT[self._program.convention], conventions.PARTLY_RIGHT)

    @contextmanager
    def _files(self, names: Sequence[str], contents: Mapping[str, bytes]) -> Iterator[list[str]]:
        """No answer outlasts the call, nor does anything that the program wrote."""
        try:
            for name in contents.keys() & names:
                (self._folder / name).write_bytes(contents[name])
            yield [f"{self._folder}/{name}" for name in names]
        finally:
            (self._folder / FEEDBACK).mkdir(exist_ok=True)
            for entry in (*os.scandir(self._folder), *os.scandir(self._folder / FEEDBACK)):
                if not entry.is_dir():
                    os.unlink(entry)
                elif entry.path != str(self._folder / FEEDBACK):
                    shutil.rmtree(entry)

    def _ruling(self, ran: Launch, group: Group) -> Ruling:
        # An uncaught exception exits with 1, as a wrong answer does.
        if ran.failure not in (None, Verdict.IR) or (ran.exit_status == 1 and ran.feedback):
            raise self._fault(ran, ran.feedback or str(ran.failure))
        try:
            share = conventions.share_of(
                self._program.convention,
                ran.exit_status,
                _text(ran.stderr),
                self._feedback,
                case_points(group),
            )
        except ValueError as error:
            raise self._fault(ran, str(error).partition(":")[0]) from None
        return Ruling(share, self._said(ran) if share < 1 else "")

    def _fault(self, ran: Launch, cause: str) -> ProblemFault:
        return ProblemFault(f"The problem's {self._role} failed: {cause}.", self._said(ran))

    def _said(self, ran: Launch) -> str:
        texts = (*map(self._feedback, ("judgeerror.txt", "judgemessage.txt")), _text(ran.stderr))
        return "\n".join(filter(None, texts)) or _text(ran.stdout[:MAX_COMMENT_BYTES])

    def _feedback(self, name: str) -> str:
        return _text(self._written(FEEDBACK + name, MAX_COMMENT_BYTES))

    def _written(self, name: str, max_bytes: int) -> bytes:
        with suppress(OSError), open(self._folder / name, "rb") as file:
            return file.read(max_bytes)
        return b""


_kept: list[tuple[JuryProgram, Jury]] = []  # the one used last is last


def jury_of(program: JuryProgram, role: str) -> Jury:
    """It stays compiled for later submissions."""
    at = next((at for at, (known, _) in enumerate(_kept) if known == program), None)
    _kept.append((program, Jury(program, role)) if at is None else _kept.pop(at))
    if len(_kept) > KEPT_PROGRAMS:
        _kept.pop(0)[1].close()
    return _kept[-1][1]


def close_all() -> None:
    while _kept:
        _kept.pop()[1].close()


def _text(output: bytes) -> str:
    return output.decode(errors="replace").replace("\0", "\ufffd").strip()
