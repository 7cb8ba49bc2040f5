"""A process of the pool: reads pickled jobs on stdin, and writes pickled results and log lines on stdout."""

import logging
import os
import pickle
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from select import select
from typing import BinaryIO

import judge_executors
from judge_executors import large_cases as large_cases  # the helper must know how to read them
from judge_executors import outside
from judge_executors.execution import execute
from judge_executors.executions import Execution
from judge_executors.executors import executor_of
from judge_executors.executors.python import USUAL_PARENTS
from judge_executors.graders import judge, without_submission
from judge_executors.graders.self_test import self_test_failure
from judge_executors.jobs import Checking, Request, Retiming, SelfTest, Validation
from judge_executors.judge_python import runtime_of
from judge_executors.languages import LANGUAGES
from judge_executors.results import Result, Verdict
from judge_executors.sandbox import lockdown, prebuilt
from judge_executors.sandbox.cores import keep_to
from judge_executors.timing.calibration import judge_speed
from judge_executors.timing.measurement import judge_and_time, retime
from judge_executors.toolchains import missing_toolchain


class _ToPool(logging.Handler):
    """Nobody reads a worker's stderr while it lives."""

    def __init__(self, results: BinaryIO) -> None:
        super().__init__()
        self._results = results

    def emit(self, record: logging.LogRecord) -> None:
        pickle.dump((record.levelno, record.getMessage()), self._results)


def readable_paths() -> list[str]:
    """All that this process needs from now on. Test data is not among it: jobs bring their own."""
    installed = [language for language in LANGUAGES.values() if not missing_toolchain(language)]
    toolchains = [path for language in installed for path in executor_of(language).runtime_paths()]
    return [*toolchains, str(prebuilt.CACHE), *judge_executors.__path__, *sys.modules["dmoj"].__path__]


def serve(jobs: BinaryIO, results: BinaryIO) -> None:
    while True:
        try:
            job, cores = pickle.load(jobs)
        except EOFError:
            return
        try:
            keep_to(cores)
            result = _answer(job)
        except Exception:
            # Whatever went wrong may have left its mark on us. The pool tries again in a new process.
            traceback.print_exc()
            os._exit(1)
        pickle.dump(result, results)
        results.flush()


def _answer(request: Request) -> Result:
    if isinstance(request, SelfTest):
        cause = self_test_failure(request.language)
        return Result(Verdict.IE, message=cause) if cause else Result(Verdict.AC)
    if isinstance(request, Validation | Checking):
        return without_submission.answer(request)
    if isinstance(request, Execution):
        return execute(request)
    if isinstance(request, Retiming):
        return retime(request.job)
    result = judge_and_time(request) if request.is_timed else judge(request)
    return replace(result, runtime=runtime_of(request.language))


def _get_ready(jobs: BinaryIO) -> None:
    """Does what the first job is likely to need, until that comes."""
    with suppress(OSError, RuntimeError):  # the job will say why
        steps: list[Callable[[], object]] = [judge_speed, *USUAL_PARENTS]
        for step in steps:
            if not select([jobs], [], [], 0)[0]:
                step()


def main() -> None:
    # The judge prints and logs as it goes, which must not mix with the results.
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    logging.getLogger().setLevel(logging.CRITICAL + 1)
    own_logger = logging.getLogger("judge_executors")
    own_logger.setLevel(logging.WARNING)
    own_logger.addHandler(_ToPool(results))
    tempfile.tempdir = os.environ["TMPDIR"]  # on a full disk it would look for another folder

    lockdown.end_with_parent()
    lockdown.drop_root_powers()
    readable = readable_paths()
    prebuilt.create_cache()
    outside.start_helper(in_child=lockdown.end_with_parent)
    lockdown.restrict_files(readable, scratch=Path(tempfile.gettempdir()))
    _get_ready(sys.stdin.buffer)
    serve(sys.stdin.buffer, results)
