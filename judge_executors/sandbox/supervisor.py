"""Launching a program, and holding it to its limits."""

import fcntl
import os
import signal
import socket
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from dmoj.result import Result as StockResult

from judge_executors.problem import Limits
from judge_executors.results import Verdict
from judge_executors.sandbox.confined import Confined
from judge_executors.sandbox.memory_files import memory_file
from judge_executors.sandbox.stopwatch import Stopwatch
from judge_executors.sandbox.warm import Child

LOOK_EVERY_SECONDS = 0.01
MAX_START_UP_SECONDS = 20
MAX_LAPS_SECONDS = 15  # a site's daemon gives up on a submission that reports no case for a minute
STDERR_TAIL_BYTES = 2000
SEARCHED_STDERR_BYTES = 64 * 1024  # a long stack trace may follow the cause of a crash


@dataclass(frozen=True)
class Launch:
    failure: Verdict | None  # None after a clean exit, whatever was printed
    feedback: str
    stdout: bytes
    stderr: bytes  # its end
    cpu_ms: float
    wall_ms: float
    memory_kb: int
    exit_status: int = 0  # negative for a signal


def run(
    program: Confined, stdin: bytes, limits: Limits, args: Sequence[str] = (), lap_mark: bytes = b""
) -> Launch:
    """With a `lap_mark`, the time limit starts afresh after each line of output that holds it.

    A long run is then ended after such a line, with the failure SC.
    """
    with ExitStack() as stack:
        launch = Running(stack, program, stdin, limits, args, lap_mark=lap_mark)
        while not launch.ends_within(launch.look_every_seconds):
            launch.look()
        return launch.outcome()


def run_with_tests(
    program: Confined, limits: Limits, tests: Confined, tests_stdin: bytes
) -> tuple[Launch, Launch]:
    """Runs two Python programs at once, each in its own sandbox, with a link between them."""
    with ExitStack() as stack:
        one_end, other_end = map(stack.enter_context, socket.socketpair())
        tests_limits = Limits(2 * limits.cpu_seconds + 1, 2 * limits.memory_kb)
        tester = Running(stack, tests, tests_stdin, tests_limits, link=one_end)
        tested = Running(stack, program, b"", limits, link=other_end)
        one_end.close()
        other_end.close()
        while not all(each.ends_within(tested.look_every_seconds) for each in (tester, tested)):
            tester.look(may_sleep=True)
            tested.look()
        return tested.outcome(), tester.outcome()


class Running:
    """A launch that is under way."""

    def __init__(
        self,
        stack: ExitStack,
        program: Confined,
        stdin: bytes,
        limits: Limits,
        args: Sequence[str] = (),
        link: socket.socket | None = None,
        lap_mark: bytes = b"",
        pipes: tuple[IO[bytes], IO[bytes]] | None = None,  # in place of stdin and stdout
    ) -> None:
        self._lap_mark, self._searched_bytes, self._earlier_laps_seconds = lap_mark, 0, 0.0
        self._program, self._limits = program, limits
        self._broken_limit: Verdict | None = None
        # Files in memory: `os.fstat(0).st_size` works, as contest code expects, and nothing can block.
        given, self._stdout, self._stderr = (
            stack.enter_context(open(memory_file("stream"), "r+b", buffering=0))  # noqa: SIM115
            for _ in range(3)
        )
        os.pwrite(given.fileno(), stdin, 0)
        for output in self._stdout, self._stderr:
            fcntl.fcntl(output, fcntl.F_SETFL, os.O_APPEND)  # a program may open it twice
        self._stopwatch = Stopwatch(program.clock_starts_at, program.compiler_threads)
        # No `time` is passed: the stock limit is on wall time, and strikes up to two seconds late.
        self._process = program.launch(
            *args,
            memory=limits.memory_kb,
            stdin=pipes[0] if pipes else given,
            stdout=pipes[1] if pipes else self._stdout,
            stderr=self._stderr,
            stopwatch=self._stopwatch,
            link=link,
        )
        self._launched = self._began = time.monotonic()
        stack.callback(self._kill)  # in case we are being stopped ourselves
        self.look_every_seconds = LOOK_EVERY_SECONDS
        if program.speedometer:
            stack.enter_context(program.speedometer.beside(self._process.pid))
            self.look_every_seconds = program.speedometer.every_seconds

    @property
    def pid(self) -> int:
        return self._process.pid

    def is_asleep(self) -> bool:
        return _is_asleep(self.pid)

    def stop(self, verdict: Verdict) -> None:
        """Returns once it has ended."""
        while not (self.ends_within(0) or self._process.was_initialized):
            time.sleep(LOOK_EVERY_SECONDS)
        if not self.ends_within(0):
            self._broken_limit = self._broken_limit or verdict
            self._stopwatch.read(self.pid)
            self._kill()
            self.ends_within(MAX_START_UP_SECONDS)

    def ends_within(self, seconds: float) -> bool:
        if isinstance(self._process, Child):
            return self._process.ends_within(seconds)
        return self._process._died.wait(seconds)  # DMOJ's `wait` takes no timeout

    def look(self, may_sleep: bool = False) -> None:
        """Kills the program if it is past a limit."""
        # Until it has called exec, a new process still has our own memory.
        if self._broken_limit or self.ends_within(0) or not self._process.was_initialized:
            return
        if self._program.speedometer and self._stopwatch.has_started:
            self._program.speedometer.sample(self.pid)
        self._stopwatch.read(self._process.pid)
        self._broken_limit = self._limit_passed() or (Verdict.TLE if self._is_stalled(may_sleep) else None)
        if not self._broken_limit and self._lap_mark and self._has_ended_lap():
            self._earlier_laps_seconds, self._began = self._stopwatch.seconds, time.monotonic()
            if self._began - self._launched > MAX_LAPS_SECONDS:
                self._broken_limit = Verdict.SC
        if self._broken_limit:
            self._kill()

    def _has_ended_lap(self) -> bool:
        new_bytes = max(0, _size(self._stdout) - self._searched_bytes)
        new = os.pread(self._stdout.fileno(), new_bytes, self._searched_bytes)
        lines_end = new.rfind(b"\n") + 1
        self._searched_bytes += lines_end
        return new.find(self._lap_mark, 0, lines_end) >= 0

    @property
    def _lap_seconds(self) -> float:
        return self._stopwatch.seconds - self._earlier_laps_seconds

    def _kill(self) -> None:
        if self._process.returncode is None:
            self._process.kill()

    def _limit_passed(self) -> Verdict | None:
        cpu_limit = self._limits.cpu_seconds if self._stopwatch.has_started else MAX_START_UP_SECONDS
        if self._lap_seconds > cpu_limit:
            return Verdict.TLE
        if self._process.max_memory > self._limits.memory_kb + self._program.runtime_memory_kb:
            return Verdict.MLE
        if max(_size(self._stdout), _size(self._stderr)) >= self._program.fsize:
            return Verdict.OLE
        return None

    def _is_stalled(self, may_sleep: bool) -> bool:
        """Wall time ends only a program that is not computing, so load fails no right solution."""
        limit, wall_seconds = self._limits.cpu_seconds, time.monotonic() - self._began
        if wall_seconds > min(20 * limit + MAX_START_UP_SECONDS, self._program.wall_seconds):
            return True
        is_idle = wall_seconds > 2 * limit + 2 and self._lap_seconds < wall_seconds / 20
        return is_idle and self._stopwatch.has_started and not may_sleep and self._stays_asleep()

    def _stays_asleep(self) -> bool:
        """Threads that take turns can each be asleep when looked at, but then their clock moves on."""
        before = self._stopwatch.seconds
        is_asleep = self.is_asleep()
        self._stopwatch.read(self._process.pid)
        return is_asleep and self._stopwatch.seconds == before

    def outcome(self) -> Launch:
        process = self._process
        if not process.was_initialized:
            process.wait()  # raises with the cause, where DMOJ knows it
            raise RuntimeError(f"the sandbox did not start (status {process.returncode})")
        stderr = _tail(self._stderr, SEARCHED_STDERR_BYTES)
        failure = self._broken_limit or self._limit_passed() or self._crash(stderr)
        crashed = failure in (Verdict.IR, Verdict.RTE)
        if crashed and isinstance(process, Child) and not self._stopwatch.has_started:
            cause = stderr[-STDERR_TAIL_BYTES:].decode(errors="replace")
            raise RuntimeError(f"the driver failed before it started the program: {cause}")
        return Launch(
            failure=failure,
            feedback=StockResult.get_feedback_str(stderr, process, self._program) if crashed else "",
            stdout=_tail(self._stdout, self._program.fsize),
            stderr=stderr if self._program.keeps_long_stderr else stderr[-STDERR_TAIL_BYTES:],
            cpu_ms=round(self._stopwatch.own_seconds * 1000, 3),
            wall_ms=round(process.execution_time * 1000, 3),
            memory_kb=process.max_memory,
            exit_status=process.returncode,
        )

    def _crash(self, stderr: bytes) -> Verdict | None:
        process = self._process
        if process.returncode == 0:
            return None
        if process.returncode == -signal.SIGKILL and not (
            process.protection_fault or process._security.may_kill_itself
        ):
            raise RuntimeError("the sandbox was killed from outside")
        if any(mark in stderr for mark in self._program.out_of_memory_marks):
            return Verdict.MLE
        return Verdict.RTE if process.is_rte else Verdict.IR


def _size(stream: IO[bytes]) -> int:
    return os.fstat(stream.fileno()).st_size


def _tail(stream: IO[bytes], max_bytes: int) -> bytes:
    size = _size(stream)
    return os.pread(stream.fileno(), min(size, max_bytes), max(0, size - max_bytes)) if size else b""


def _is_asleep(pid: int) -> bool:
    """False while any thread waits for a core, or for the tracer."""
    with suppress(OSError):
        stats = [each.read_bytes() for each in Path(f"/proc/{pid}/task").glob("*/stat")]
        return not any(stat.rpartition(b") ")[2][:1] in b"RDt" for stat in stats)
    return False
