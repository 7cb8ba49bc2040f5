"""Finding the processes that a test's own command has started."""

import os
import signal
from contextlib import suppress
from pathlib import Path

from tests.arena import SUM, eventually


def held(name, then=SUM):
    """Python that shows under `name`, and waits until it is let go. So a test knows that it is mid-work."""
    return f"""\
import ctypes, signal, time
signals = []
signal.signal(signal.SIGUSR1, lambda *_: signals.append(1))
ctypes.CDLL(None).prctl(15, b"{name}")
while not signals:
    time.sleep(0.02)
{then}
"""


def descendants(pid):
    children = []
    with suppress(OSError):  # it has just ended
        for thread in os.listdir(f"/proc/{pid}/task"):
            children += map(int, described(pid, f"task/{thread}/children").split())
    return [each for child in children for each in (child, *descendants(child))]


def described(pid, part):
    """Empty once it has ended."""
    try:
        return Path(f"/proc/{pid}/{part}").read_text(errors="replace").strip()
    except OSError:
        return ""


def named(name, under):
    return [pid for pid in descendants(under) if described(pid, "comm") == name and described(pid, "cmdline")]


def wait_for(name, under, other_than=()):
    found = []

    def look():
        found[:] = [pid for pid in named(name, under) if pid not in other_than]
        return bool(found)

    eventually(look, True)
    return found[0]


def let_go(name, under):
    for pid in named(name, under):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGUSR1)


def working_in(folder):
    """The command lines of the processes that are in the folder, or were told of it."""
    found = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):
            command = described(pid, "cmdline")
            if str(folder) in command or os.readlink(f"/proc/{pid}/cwd").startswith(str(folder)):
                found.append(command)
    return found
