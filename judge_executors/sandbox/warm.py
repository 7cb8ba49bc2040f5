"""A warm parent: an interpreter in the sandbox that forks for each run, and never runs a program itself.

Its side of the talk is `runtime/python_parent.py` or `runtime/jury_parent.c`. It has one child at a time.
"""

import os
import re
import resource
import select
import signal
import socket
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from dmoj.cptbox import Debugger, TracedPopen
from dmoj.cptbox.filesystem_policies import FilesystemAccessRule
from dmoj.cptbox.handlers import ALLOW

from judge_executors.sandbox import terminal_probes
from judge_executors.sandbox.confined import RESERVE_KB, Confined
from judge_executors.sandbox.jail import Jail
from judge_executors.sandbox.memory_files import memory_file
from judge_executors.sandbox.stopwatch import Stopwatch

MAX_START_SECONDS = 60


class ForkJail(Jail):
    """The parent may fork. Its child is held as a program is in any other jail."""

    def __init__(self, read_rules: list[FilesystemAccessRule]) -> None:
        super().__init__(read_rules, Stopwatch(None))
        self._child = 0

    def tighten(self) -> None:
        super().tighten()
        self._answer("wait4 recvmsg getsockname landlock_create_ruleset landlock_restrict_self", ALLOW)
        self._answer("fchdir", lambda debugger: self._stopwatch.start(self._child))

    def admit(self, child: int, folder: str, stopwatch: Stopwatch) -> None:
        """Before the child is given its program."""
        self._child, self._stopwatch, self._has_threads = child, stopwatch, False
        self.may_kill_itself = self.opens_alone = False
        self.output_path = None
        self.read_fs_jail.own_folder = folder

    def _program_pid(self, debugger: Debugger) -> int:
        return debugger.pid if debugger.tid == debugger.pid else self._child

    def _check_clone(self, debugger: Debugger) -> None:
        if debugger.tid != debugger.pid:
            super()._check_clone(debugger)


class Parent:
    def __init__(self, program: Confined, arguments: Sequence[str], jail_type: type[ForkJail]) -> None:
        self.socket, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._messages = select.poll()
        self._messages.register(self.socket, select.POLLIN)
        self.jail = jail_type(program.get_fs())
        self.child = 0  # the latest
        self.owner: object = None  # for whom that one has stayed
        with theirs, open(memory_file("log"), "w+b") as log:
            self.process = _in_daemon_thread(
                lambda: program.launch(*arguments, stdin=theirs, stdout=log, stderr=log, jail=self.jail)
            )
            theirs.close()
            self.has_message(MAX_START_SECONDS)
            program.cleanup()
            if not self.has_message(0) or not self.socket.recv(1, socket.MSG_PEEK):
                self.stop()
                log.seek(0)
                cause = self.process.protection_fault or log.read()[-2000:].decode(errors="replace")
                raise RuntimeError(f"{program.command} does not start in the sandbox: {cause}")

    def has_message(self, within_seconds: float) -> bool:
        return bool(self._messages.poll(within_seconds * 1000))

    def read_numbers(self) -> list[int]:
        """None at all if the parent has ended."""
        try:
            return [int(word) for word in self.socket.recv(100).split()]
        except ConnectionResetError:
            return []

    def child_for(self, owner: object) -> int:
        """One that stayed for another owner has seen what this one may not, and is ended. 0 if none comes."""
        if self.owner not in (None, owner):
            if not self._waiting_child():
                return 0
            with suppress(OSError):  # the parent was killed from outside
                self.socket.send(b"!")
            self._next_numbers()
        self.child, self.owner = self._waiting_child(), None
        return self.child

    def _waiting_child(self) -> int:
        numbers = self._next_numbers()
        # A further message says that the child was killed from outside as it waited.
        return numbers[0] if len(numbers) == 1 and not self.has_message(0) else 0

    def _next_numbers(self) -> list[int]:
        return self.read_numbers() if self.has_message(MAX_START_SECONDS) else []

    def stop(self) -> None:
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.socket.close()
        self.process.wait()


def _in_daemon_thread(launch: Callable[[], TracedPopen]) -> TracedPopen:
    """DMOJ's tracer thread inherits that, and so does not keep us from exiting. The parent dies with it."""
    launched: Future[TracedPopen] = Future()

    def work() -> None:
        try:
            terminal_probes.answer_in_the_kernel()
            launched.set_result(launch())
        except Exception as error:
            launched.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return launched.result()


_idle: dict[object, list[Parent]] = defaultdict(list)  # by their arguments and kind of jail
os.register_at_fork(after_in_child=_idle.clear)


def retire(arguments: tuple[str, ...], jail_type: type[ForkJail]) -> None:
    for parent in _idle.pop((arguments, jail_type), []):
        parent.stop()


def start_parent(
    interpreter: Callable[[], Confined], arguments: tuple[str, ...], jail_type: type[ForkJail]
) -> None:
    _idle[arguments, jail_type].append(Parent(interpreter(), arguments, jail_type))


def idle_processes() -> list[int]:
    """The parents, and the children that have stayed. Others follow, after the one that is forked already."""
    parents = [parent for siblings in _idle.values() for parent in siblings]
    return [each.process.pid for each in parents] + [each.child for each in parents if each.owner]


class Child:
    """One run. It has as much of `TracedPopen` as the supervisor and DMOJ's feedback use.

    A run in which nothing untrusted can change the process `stays`: its process waits for another run of
    the same `owner`, which saves a fork.
    """

    was_initialized = True
    is_tle = is_mle = is_ole = False  # the supervisor decides these

    def __init__(
        self,
        interpreter: Callable[[], Confined],
        arguments: tuple[str, ...],
        jail_type: type[ForkJail],
        owner: object = None,
        stays: bool = False,
    ) -> None:
        self._siblings = _idle[arguments, jail_type]
        self._stays_for = owner if stays else None
        while True:
            if is_new := not self._siblings:
                start_parent(interpreter, arguments, jail_type)
            self._parent = self._siblings.pop()
            if pid := self._parent.child_for(owner):
                break
            self._parent.stop()
            if is_new:
                raise RuntimeError("the warm parent cannot fork")
        self.pid = pid
        self._security = self._parent.jail
        self.returncode: int | None = None
        self.protection_fault = None
        self.execution_time = 0.0
        self._peak_kb = 0

    def start(self, request: bytes, folder: str, options: Mapping[str, Any], program: Confined) -> None:
        """`options` are those of a launch."""
        backstop = (options["memory"] + RESERVE_KB) * 1024
        # As in DMOJ's own launch, a lower limit that we are under ourselves stays.
        with suppress(PermissionError, ValueError):
            most = resource.getrlimit(resource.RLIMIT_AS)[1] if self._stays_for else backstop
            resource.prlimit(self.pid, resource.RLIMIT_AS, (backstop, most))
        self._parent.jail.admit(self.pid, folder, options["stopwatch"])
        program.fitted(self._parent.jail)
        streams = [options[name].fileno() for name in ("stdin", "stdout", "stderr")]
        link = [options["link"].fileno()] if options.get("link") else []
        ours = [memory_file("request"), os.open(folder, os.O_RDONLY | os.O_DIRECTORY)]
        try:
            os.pwrite(ours[0], request, 0)
            self._began = time.monotonic()
            socket.send_fds(self._parent.socket, [b"!"], [*streams, *ours, *link])
        finally:
            for descriptor in ours:
                os.close(descriptor)

    def ends_within(self, seconds: float) -> bool:
        if self.returncode is None and self._parent.has_message(seconds):
            self._take_report()
        return self.returncode is not None

    def _take_report(self) -> None:
        if report := self._parent.read_numbers():
            status, self._peak_kb = report
            self._end(os.waitstatus_to_exitcode(status))
            return
        # For a forbidden system call, DMOJ kills the parent too.
        self._end(-signal.SIGKILL)
        self.protection_fault = self._parent.process.protection_fault
        if not self.protection_fault:
            raise RuntimeError("the warm parent was killed from outside")

    def kill(self) -> None:
        if self.returncode is None:
            self._end(-signal.SIGKILL)

    def _end(self, returncode: int) -> None:
        self.returncode = returncode
        self.execution_time = time.monotonic() - self._began
        if returncode == -signal.SIGKILL:  # at any point of the talk, which cannot go on from there
            self._parent.stop()
        else:
            self._parent.owner = self._stays_for if returncode == 0 else None
            self._siblings.append(self._parent)

    @property
    def max_memory(self) -> int:
        if self.returncode is None:
            with suppress(OSError), open(f"/proc/{self.pid}/status", "rb", buffering=0) as status:
                if peak := re.search(rb"VmHWM:\s*(\d+)", status.read(4096)):
                    self._peak_kb = int(peak[1])
        return self._peak_kb

    @property
    def signal(self) -> int:
        return max(0, -(self.returncode or 0))

    @property
    def is_rte(self) -> bool:
        return self.signal > 0

    @property
    def is_ir(self) -> bool:
        return (self.returncode or 0) > 0
