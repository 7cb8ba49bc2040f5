"""Tests that force races. Locks, threads and sleeps are put under the scheduler's control.

All that blocks in `threading`, `queue` and `concurrent.futures` is built on the plain lock, so that
is the only primitive to replace. Outside an `interleaved` test, everything works as usual.
"""

import _thread
import functools
import inspect
import math
import os
import queue
import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from .scheduler import (
    LOOK_EVERY_SECONDS,
    Abandoned,
    Deadlock,
    Scheduler,
    current_member,
    is_only_thread,
    real_lock,
    this_thread,
)

MAX_SINGLE_SWITCHES = 80
RANDOM_SCHEDULES = 30
SWITCH_CHANCES = (0.5, 0.2, 0.05)

_start, _join, _is_really_alive = threading.Thread.start, threading.Thread.join, threading.Thread.is_alive
_sleep = time.sleep


def interleaved(test: Callable[..., None]) -> Callable[..., None]:
    """Runs a test under many schedules, the same ones every time. It must pass under all.

    First no thread is interrupted, then one is at each step in turn, and then all are at random.
    """
    tests_folder = os.path.dirname(inspect.unwrap(test).__code__.co_filename)

    @functools.wraps(test)
    def run(*arguments: Any, **fixtures: Any) -> None:
        def choices_under(seed: int, switches_at: Callable[[int], bool]) -> int:
            scheduler = Scheduler(seed, switches_at, tests_folder)
            scheduler.run(lambda: test(*arguments, **fixtures))
            return scheduler.choices

        steps = range(1, choices_under(0, lambda step: False) + 1)
        for only in random.Random(0).sample(steps, min(len(steps), MAX_SINGLE_SWITCHES)):
            choices_under(0, only.__eq__)
        for seed in range(1, RANDOM_SCHEDULES + 1):
            choices_under(seed, _at_random(seed))

    return run


def _at_random(seed: int) -> Callable[[int], bool]:
    draw = random.Random(-seed).random
    return lambda step: draw() < SWITCH_CHANCES[seed % len(SWITCH_CHANCES)]


def together(*functions: Callable[[], Any]) -> list[Any]:
    """Calls each in a thread of its own. Gives what they return, or raises the first exception."""
    results: list[Any] = [None] * len(functions)
    errors: list[BaseException] = []

    def call(at: int) -> None:
        try:
            results[at] = functions[at]()
        except BaseException as error:
            errors.append(error)

    threads = [threading.Thread(target=call, args=[at], daemon=True) for at in range(len(functions))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    if errors:
        raise errors[0]
    return results


class Lock:
    def __init__(self) -> None:
        self._real = real_lock()
        self.release, self.locked = self._real.release, self._real.locked

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if timeout != -1 and (timeout < 0 or not blocking):
            return self._real.acquire(blocking, timeout)  # for its error
        if self._real.acquire(False):
            return True
        if not blocking:
            return False
        if member := current_member():
            seconds = math.inf if timeout < 0 else timeout
            return member.scheduler.wait(member, lambda: not self.locked(), seconds) and self.acquire(False)
        if timeout >= 0:
            return self._real.acquire(True, timeout)
        while not self._real.acquire(True, LOOK_EVERY_SECONDS):
            if is_only_thread() and self.locked():
                raise Deadlock("the only thread is waiting for a lock")
        return True

    __enter__ = acquire

    def __exit__(self, *exception: object) -> None:
        self.release()

    def _at_fork_reinit(self) -> None:
        """`concurrent.futures` looks for this on import. Nothing forks in the sandbox."""


@contextmanager
def unscheduled() -> Iterator[None]:
    member, this_thread.member = current_member(), None
    try:
        yield
    finally:
        this_thread.member = member


def _scheduled_start(thread: threading.Thread) -> None:
    parent = current_member()
    if not parent or thread.ident:
        return _start(thread)
    member, run = parent.scheduler.add(), thread.run

    def run_in_turns() -> None:
        member.scheduler.enter(member)
        try:
            with suppress(Abandoned):
                if not member.scheduler.is_over:
                    run()
        finally:
            member.scheduler.leave(member)

    vars(thread).update(run=run_in_turns, _member=member)
    with unscheduled():
        return _start(thread)


def _scheduled_join(thread: threading.Thread, timeout: float | None = None) -> None:
    waiter, member = current_member(), vars(thread).get("_member")
    if not waiter or not member:
        _join(thread, timeout)
    elif waiter.scheduler.wait(waiter, lambda: member.is_done, math.inf if timeout is None else timeout):
        with unscheduled():
            _join(thread)


def _is_alive(thread: threading.Thread) -> bool:
    member = vars(thread).get("_member")
    return not member.is_done if member else _is_really_alive(thread)


def _scheduled_sleep(seconds: float) -> None:
    member = current_member()
    if member and seconds >= 0:
        member.scheduler.wait(member, lambda: False, seconds)
    else:
        _sleep(seconds)


def _scheduled_clock(real: Callable[[], float]) -> Callable[[], float]:
    return lambda: member.scheduler.now if (member := current_member()) else real()


def take_control() -> None:
    """Before the code under test is imported, since it may bind these names or make a lock."""
    monotonic = _scheduled_clock(time.monotonic)
    reentrant_lock = vars(threading)["_PyRLock"]
    vars(_thread).update(allocate_lock=Lock, RLock=reentrant_lock)
    vars(threading).update(Lock=Lock, _allocate_lock=Lock, _CRLock=None, _time=monotonic)
    vars(functools).update(RLock=reentrant_lock)
    vars(queue).update(SimpleQueue=vars(queue)["_PySimpleQueue"], time=monotonic)
    vars(time).update(sleep=_scheduled_sleep, monotonic=monotonic)
    vars(time).update(time=_scheduled_clock(time.time), perf_counter=_scheduled_clock(time.perf_counter))
    for name, method in (("start", _scheduled_start), ("join", _scheduled_join), ("is_alive", _is_alive)):
        setattr(threading.Thread, name, method)
