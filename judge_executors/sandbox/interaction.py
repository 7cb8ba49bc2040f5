"""A submission and an interactor, each in its own sandbox, with a pipe in each direction.

We keep every end of the pipes until we have seen a side end. So neither can end because the other did
before we know which was first, and neither dies of a broken pipe.
"""

import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from typing import IO

from judge_executors.problem import Limits
from judge_executors.results import Verdict
from judge_executors.sandbox.confined import Confined
from judge_executors.sandbox.supervisor import Launch, Running

WAIT_SECONDS = 0.001
PIPE_BYTES = 1 << 16


@dataclass(frozen=True)
class Talk:
    """The interactor's side."""

    program: Confined
    limits: Limits
    arguments: Sequence[str]
    lets_go_on: Callable[[int], bool]  # by its exit status: whether the submission's own end still matters


def interact(program: Confined, limits: Limits, talk: Talk) -> tuple[Launch, Launch | None]:
    """The interactor's launch is None if the submission failed first, so that its word does not matter."""
    with ExitStack() as stack:
        (asked, asks), (answered, answers) = _pipe(stack), _pipe(stack)
        interactor = Running(stack, talk.program, b"", talk.limits, talk.arguments, pipes=(asked, answers))
        submission = Running(stack, program, b"", limits, pipes=(answered, asks))
        looked_at = time.monotonic()
        while not submission.ends_within(WAIT_SECONDS) and not interactor.ends_within(0):
            if time.monotonic() - looked_at > submission.look_every_seconds:
                looked_at = time.monotonic()
                interactor.look(may_sleep=True)
                submission.look(may_sleep=not interactor.is_asleep())
                _stop_flood(submission, program.fsize)
        if interactor.ends_within(0):
            ruled = interactor.outcome()
            answers.close()
            if ruled.failure in (None, Verdict.IR) and talk.lets_go_on(ruled.exit_status):
                _see_out(submission, asked, program.fsize)
                return submission.outcome(), ruled
            _stop_flood(submission, program.fsize)
            submission.stop(Verdict.SC)
            ran = submission.outcome()
            # A flood may well have been too much for the interactor.
            return (
                (ran, None)
                if ran.failure is Verdict.OLE
                else (replace(ran, failure=None, feedback=""), ruled)
            )
        if (ran := submission.outcome()).failure:
            return ran, None
        asks.close()
        _see_out(interactor, answered, talk.program.fsize)
        return ran, interactor.outcome()


def _pipe(stack: ExitStack) -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return stack.enter_context(open(reading, "rb", 0)), stack.enter_context(open(writing, "wb", 0))


def _see_out(running: Running, its_output: IO[bytes], max_bytes: int) -> None:
    """Nobody else reads what it still writes."""
    os.set_blocking(its_output.fileno(), False)
    written = 0
    while not running.ends_within(WAIT_SECONDS):
        written += len(its_output.read(PIPE_BYTES) or b"")
        if written > max_bytes:
            running.stop(Verdict.OLE)
        running.look()


def _stop_flood(running: Running, max_bytes: int) -> None:
    """Without the kernel's count, the time limit ends it."""
    with suppress(OSError), open(f"/proc/{running.pid}/io", "rb") as counts:
        if (written := re.search(rb"wchar: (\d+)", counts.read())) and int(written[1]) > max_bytes:
            running.stop(Verdict.OLE)
