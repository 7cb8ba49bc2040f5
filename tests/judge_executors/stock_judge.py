"""`stock_judge.py BUNDLE KEY [--untouched]` judges stdin as a daemon does, and prints the verdicts."""

import os
import shutil
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from dmoj import judgeenv


def main(bundle, key, *flags):
    judgeenv.env["runtime"] = {"gcc": shutil.which("gcc"), "python3": os.path.realpath(sys.executable)}
    judgeenv.problem_globs = [str(Path(bundle).parent / "*")]
    ours = import_module("judge_executors.executors.python")
    from dmoj.executors import PY3, C, executors
    from dmoj.judge import IPC, JudgeWorker, Submission

    executors.update(C=C, PY3=SimpleNamespace(Executor=ours.Executor))
    if "--stock-python" in flags:
        executors.update(PY3=PY3)
    if "--untouched" in flags:
        sys.modules.update({name: None for name in sys.modules if name.startswith("judge_executors")})
    worker = JudgeWorker(Submission(1, Path(bundle).name, key, sys.stdin.read(), 5, 262144, False, {}))
    for kind, content in worker.communicate():
        if kind == IPC.RESULT and "--notes" in flags:
            print(content[2].extended_feedback)
        elif kind == IPC.RESULT:
            print(*content[2].readable_codes()[:1] or ["AC"])
        elif kind == IPC.COMPILE_ERROR:
            print("CE")
        elif kind == IPC.UNHANDLED_EXCEPTION:
            print("IE")
            print(*content, file=sys.stderr)
    worker.worker_process.join()  # for ever, if a warm parent kept it alive


if __name__ == "__main__":
    main(*sys.argv[1:])
