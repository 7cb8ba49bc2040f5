"""`codearena-judge`: the stock daemon, with the languages that it lacks. It takes the daemon's arguments."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from dmoj import judge, judgeenv
from dmoj.error import CompileError
from dmoj.executors import executors

from judge_executors.drivers import driver_of, why_not_offered
from judge_executors.jobs import Job
from judge_executors.languages import LANGUAGES, Language
from judge_executors.problem import Case, Problem
from judge_executors.signature import Function, Signature
from judge_executors.toolchains import missing_toolchain


def main() -> None:
    # Executors bind the configuration as they are imported, so it is read before any of them.
    judgeenv.load_env()
    # The daemon notes the folders that hold problems before its self-tests, and watches them only after.
    # It would offer a first problem that came in between, and then not find it.
    os.register_at_fork(after_in_child=judgeenv.clear_problem_dirs_cache)
    # Loaded once here, and not again in the process of each submission.
    import_module("judge_executors.daemon.grader")
    for language in LANGUAGES.values():
        key = language.site_keys[0]
        is_wanted = key in (judgeenv.only_executors or {key}) and key not in judgeenv.exclude_executors
        if is_wanted and not missing_toolchain(language):
            _offer(language, key)
    # Where the judge has a working executor of its own, it replaces ours for the site's own problems.
    sys.exit(judge.main())


def _offer(language: Language, key: str) -> None:
    from judge_executors.executors import executor_of
    from judge_executors.sandbox.confined import PROGRAM_NAME

    if not judgeenv.skip_self_test:
        # In a process of its own: running a program leaves traces in the process that supervises it.
        with ProcessPoolExecutor(1) as process:
            if cause := process.submit(_failure_on_trial, language).result():
                print(f"CodeArena does not offer {key}: {cause}")
                return
    print(f"CodeArena offers {key}")

    class Executor(executor_of(language)):  # type: ignore[misc]
        def __init__(self, problem_id: str, source_code: bytes, **options: Any) -> None:
            super().__init__(PROGRAM_NAME, source_code, **options)

        @classmethod
        def get_runtime_versions(cls) -> list[tuple[str, tuple[int, ...]]]:
            return [(language.name, ())]

    Executor.__module__ = executor_of(language).__module__  # DMOJ names an executor after its module
    executors[key] = SimpleNamespace(Executor=Executor)


def _failure_on_trial(language: Language) -> str | None:
    """Also fills the language's cache, which could take longer than the daemon waits for a submission."""
    from judge_executors.graders import GRADERS
    from judge_executors.graders.self_test import self_test_failure

    if cause := self_test_failure(language.name):
        return cause
    signature = Signature(Function("trial"))
    problem = Problem("trial", "", (Case("[]"),), "function", signature=signature)
    if not why_not_offered(problem, language.name):
        starter = driver_of(language.name).starter_code(signature)
        with suppress(CompileError):  # in some languages, starter code has a gap
            GRADERS["function"](Job(problem, language.name, starter)).close()
    return None
