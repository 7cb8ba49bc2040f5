"""Runs real threads one at a time, and decides by itself when each must give way."""

import _thread
import math
import opcode
import os
import random
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any

LOOK_EVERY_SECONDS = 0.05  # of real time, for a deadlock outside any schedule
MAX_STEPS = 100_000
MAX_TURN_STEPS = 200
# A thread that spins must not keep a sleeping one from ever waking.
STEPS_UNTIL_TIME_PASSES = 2000
# No other thread can tell whether a switch came before one of these or after it.
PRIVATE_OPCODES = {
    code
    for name, code in opcode.opmap.items()
    if any(
        word in name
        for word in ("FAST", "CONST", "POP_", "JUMP", "PRECALL", "PUSH", "RETURN", "COPY", "SWAP")
    )
}
RUNTIME_FOLDER = os.path.dirname(os.path.dirname(__file__))
NEVER_INTERRUPTED = (os.path.dirname(os.__file__) + os.sep, RUNTIME_FOLDER + os.sep, "<frozen")

real_lock = _thread.allocate_lock
this_thread = threading.local()


class Deadlock(BaseException):
    """No thread can go on. It is no `Exception`, so that the code under test does not swallow it."""


class Abandoned(BaseException):
    """Unwinds a thread that is still waiting when its test is over."""


class Member:
    """A thread under the scheduler. It runs only between taking its `turn` and handing it on."""

    def __init__(self, scheduler: "Scheduler") -> None:
        self.scheduler = scheduler
        self.turn = real_lock()
        self.turn.acquire()
        self.is_ready: Callable[[], bool] = lambda: True
        self.wakes_at = math.inf
        self.is_done = False


def current_member() -> Member | None:
    return getattr(this_thread, "member", None)


def is_only_thread() -> bool:
    # A thread that is just starting is known to `threading`, and one made without it to `_thread`.
    return threading.active_count() == 1 and not _thread._count()


class Scheduler:
    """One schedule. `switches_at` is asked at each numbered step at which another thread could run."""

    def __init__(self, seed: int, switches_at: Callable[[int], bool], tests_folder: str) -> None:
        self._random = random.Random(seed)
        self._switches_at = switches_at
        self._atomic_folders = (*NEVER_INTERRUPTED, tests_folder + os.sep)
        self._members: list[Member] = []
        self._steps = 0
        self._is_over = False
        self._deadlock = ""
        self._was_untraced = False
        self.choices = 0
        self.now = 0.0

    def run(self, test: Callable[[], None]) -> None:
        main = self.add()
        main.turn.release()
        self.enter(main)
        try:
            test()
            self.wait(main, lambda: not self._others_ready(main))
        finally:
            self._stop_tracing()
            self._is_over = True
            for member in self._members[1:]:
                if not member.is_done:
                    member.turn.release()
                    main.turn.acquire()
            if self._deadlock:
                raise Deadlock(self._deadlock) from None
        assert not self._was_untraced, "the code under test turned tracing off, or overflowed the stack"

    def add(self) -> Member:
        if self._is_over:
            raise Abandoned
        self._members.append(Member(self))
        return self._members[-1]

    def enter(self, member: Member) -> None:
        member.turn.acquire()
        this_thread.member = member
        sys.settrace(self._trace_call)

    def leave(self, member: Member) -> None:
        self._stop_tracing()
        member.is_done = True
        (self._members[0] if self._is_over else self._next()).turn.release()

    def wait(self, member: Member, is_ready: Callable[[], bool], seconds: float = math.inf) -> bool:
        """Lets others run until `is_ready()`, or until the virtual time is up. Gives `is_ready()`."""
        self._count_step()
        member.is_ready, member.wakes_at = is_ready, self.now + seconds
        self._hand_over(member, self._next())
        member.is_ready, member.wakes_at = lambda: True, math.inf
        return is_ready()

    @property
    def is_over(self) -> bool:
        return self._is_over

    def _stop_tracing(self) -> None:
        self._was_untraced |= sys.gettrace() != self._trace_call and not self._is_over
        sys.settrace(None)
        this_thread.member = None

    def _trace_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename.startswith(self._atomic_folders):
            return None
        frame.f_trace_opcodes, frame.f_trace_lines = True, False
        return self._trace_opcode

    def _trace_opcode(self, frame: FrameType, event: str, argument: Any) -> Any:
        member = current_member()
        is_step = event == "opcode" and frame.f_code.co_code[frame.f_lasti] not in PRIVATE_OPCODES
        if is_step and member and member.scheduler is self and not self._is_over:
            self._step(member)
        return self._trace_opcode

    def _step(self, member: Member) -> None:
        self._count_step()
        is_spinning = self._steps % STEPS_UNTIL_TIME_PASSES == 0
        if is_spinning and not self._others_ready(member):
            self._pass_time()
        if others := self._others_ready(member):
            self.choices += 1
            # A long turn ends too, since the thread may be polling for another one.
            if self._switches_at(self.choices) or is_spinning or self.choices % MAX_TURN_STEPS == 0:
                self._hand_over(member, self._random.choice(others))

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS and not self._is_over:
            self._give_up(f"the threads took {MAX_STEPS:,} steps and did not finish")
        if self._is_over:
            raise Abandoned

    def _hand_over(self, member: Member, successor: Member) -> None:
        if successor is not member:
            successor.turn.release()
            member.turn.acquire()
        if self._is_over:
            raise Abandoned

    def _others_ready(self, member: Member | None) -> list[Member]:
        others = (each for each in self._members if each is not member and not each.is_done)
        return [each for each in others if each.wakes_at <= self.now or each.is_ready()]

    def _next(self) -> Member:
        if not self._others_ready(None):
            self._pass_time()
        if ready := self._others_ready(None):
            return self._random.choice(ready)
        self._give_up("every thread is waiting, and none is left to wake another")
        return self._members[0]

    def _pass_time(self) -> None:
        alarm = min(member.wakes_at for member in self._members if not member.is_done)
        if alarm < math.inf:
            self.now = max(self.now, alarm)

    def _give_up(self, cause: str) -> None:
        self._deadlock, self._is_over = cause, True
