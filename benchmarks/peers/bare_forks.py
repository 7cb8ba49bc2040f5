"""`bare_forks.py TASK.json` gives each stdio case a fresh process, and does nothing else.

It has no sandbox, limits, clock or database. So no judge that keeps cases apart in that way can be faster.
"""

import collections  # noqa: F401 - as in our warm parent
import gc
import json
import os
import sys


def passes(code, case):
    given, printed = os.memfd_create("input"), os.memfd_create("output")
    os.pwrite(given, case[0].encode(), 0)
    if not (child := os.fork()):
        os.dup2(given, 0)
        os.dup2(printed, 1)
        exec(code, {"__name__": "__main__"})
        sys.stdout.flush()
        os._exit(0)
    os.waitpid(child, 0)
    answer = os.pread(printed, 1 << 16, 0).decode()
    os.close(given)
    os.close(printed)
    return answer == case[1]


if __name__ == "__main__":
    with open(sys.argv[1]) as file:
        task = json.load(file)
    gc.freeze()
    for number, core in enumerate(sorted(os.sched_getaffinity(0))):
        if not os.fork():
            os.sched_setaffinity(0, {core})
            for source, cases in task["submissions"][number :: task["jobs"]]:
                code = compile(source, "solution.py", "exec")
                verdict = "AC" if all(passes(code, case) for case in cases) else "WA"
                os.write(1, json.dumps({"verdict": verdict}).encode() + b"\n")
            os._exit(0)
    for _ in range(task["jobs"]):
        os.wait()
