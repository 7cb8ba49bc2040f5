"""`python_parent.py MODULE...` imports the modules, and then forks a child for each run.

The parent reads nothing, so it holds nothing that one child could pass to the next. Each child gives
its process id on the socket that was stdin, and only then gets its program and streams from the
judge. When it has ended, the parent sends its wait status and peak memory. A child that is to stay for
another run sends that report itself.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import _tracemalloc
import gc
import io
import os
import resource
import sys
from contextlib import suppress

import python_loader  # type: ignore[import-not-found]

MAX_DESCRIPTORS = 8
LEAST_TABLE_BYTES = 50_000


def warm_up() -> None:
    python_loader.prepare_interpreter()
    for name in sys.argv[1:]:
        with suppress(ModuleNotFoundError):  # a judge may lack the libraries
            __import__(name)
    # The stream objects are made once, here, for an empty file such as a child will have.
    os.dup2(1, 0)
    stdin = open(0, encoding="utf-8", errors=sys.stdout.errors, newline="\n", closefd=False)  # noqa: SIM115
    vars(sys).update(stdin=stdin, __stdin__=stdin)
    # Each signal is a round trip to the tracer.
    _signal.pthread_sigmask(_signal.SIG_BLOCK, [_signal.SIGCHLD])
    make_room_for_names()
    fill_caches()
    # A collection in a child would otherwise write to, and so copy, every page.
    gc.freeze()


def make_room_for_names() -> None:
    """Python's table of names may be nearly full, and each child would then rebuild it."""
    _tracemalloc.start()
    for number in range(10**6):
        sys.intern(str(number))
        if _tracemalloc.get_traced_memory()[0] > LEAST_TABLE_BYTES:  # it has just been rebuilt
            break
    _tracemalloc.stop()


def fill_caches() -> None:
    """Python notes each attribute that it first looks up. In a child, each note copies a page."""
    streams = (io.TextIOWrapper, io.BufferedReader, io.BufferedWriter, io.FileIO)
    for kind in (*streams, _socket.socket, python_loader.Program, type(sys), bytes, dict, list, str):
        for name in dir(kind):
            hasattr(kind, name)
    with suppress(EOFError):
        input()
    print(int("1"), file=io.StringIO())


def next_program(judge: _socket.socket) -> python_loader.Program:
    os.write(judge.fileno(), b"%d" % os.getpid())
    _, attached, _, _ = judge.recvmsg(1, _socket.CMSG_SPACE(4 * MAX_DESCRIPTORS))
    if not attached:  # the judge has gone, or needs us no more
        os._exit(0)
    return python_loader.received(*memoryview(attached[0][2]).cast("i"))


def main() -> None:
    judge = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, os.dup(0))
    warm_up()
    while child := os.fork():
        _, status, usage = os.wait4(child, 0)
        os.write(judge.fileno(), b"%d %d" % (status, usage.ru_maxrss))

    while (program := next_program(judge)).stays:
        status = python_loader.exit_status(program)
        if status or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > python_loader.MAX_STAYING_KB:
            os._exit(status)
        os.write(judge.fileno(), b"0 0")
    judge.close()
    python_loader.run(program)


if __name__ == "__main__":
    main()
