"""Passes the results of our graders to the daemon, case by case."""

import dataclasses
import logging
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing
from pathlib import Path
from typing import Any

from dmoj.error import CompileError, InternalError
from dmoj.graders import StandardGrader
from dmoj.result import Result as StockResult

import judge_executors
from judge_executors import outside
from judge_executors.bundle import read_bundle
from judge_executors.daemon.heartbeat import heartbeat
from judge_executors.dmoj_files import needs_package
from judge_executors.drivers import why_not_offered
from judge_executors.executors import executor_of
from judge_executors.graders import GRADERS
from judge_executors.graders.base import Grader
from judge_executors.graders.self_test import self_test_failure
from judge_executors.jobs import Job
from judge_executors.judge_python import runtime_of
from judge_executors.jury import calls
from judge_executors.languages import LANGUAGES, Language, language_of_site_key
from judge_executors.problem import Limits, Problem
from judge_executors.results import CaseResult, Timing, Verdict
from judge_executors.sandbox import lockdown, prebuilt
from judge_executors.site_notes import Note
from judge_executors.timing.measurement import rough_timing, stable_timing
from judge_executors.toolchains import missing_toolchain

MAX_TIMING_SECONDS = 20  # people wait behind it

logger = logging.getLogger(__name__)


def grader_for(language_key: str) -> type[StandardGrader]:
    language = language_of_site_key(language_key)
    return _ArenaGrader if language and not missing_toolchain(language) else _StockGrader


class _StockGrader(StandardGrader):
    """For the languages that only the judge has."""

    def _generate_binary(self) -> object:
        problem = read_bundle(Path(self.problem.root_dir))
        if needs_package(problem):
            raise InternalError(f"This judge lacks CodeArena's toolchain for {self.language}.")
        return super()._generate_binary()


class _ArenaGrader(StandardGrader):
    def _generate_binary(self) -> object:
        language = language_of_site_key(self.language)
        assert language
        # The limits are the site's, where an operator may have changed them.
        limits = Limits(self.problem.time_limit, self.problem.memory_limit)
        problem = dataclasses.replace(read_bundle(Path(self.problem.root_dir)), limits=limits)
        if cause := why_not_offered(problem, language.name):
            raise InternalError(cause)
        _lock_down(language, problem)
        with self._heartbeat():
            self._results = enumerate(
                _results(_built(problem, language, self.source.decode(errors="replace")))
            )
        return None

    def _heartbeat(self) -> AbstractContextManager[None]:
        """For longer than the sandbox lets a compiler or a launch live."""
        return heartbeat(30 * self.problem.time_limit + 120)

    def grade(self, case: Any) -> StockResult:
        with self._heartbeat():
            # The daemon does not ask for the rest of a batch that has failed.
            ours, note = next(result for at, result in self._results if at == case.position)
        verdict = Verdict.AC if ours.share else ours.verdict  # to DMOJ, a part of the points is an AC
        flag = getattr(StockResult, verdict.value)
        if verdict not in (Verdict.AC, Verdict.SC):
            flag |= StockResult.WA  # the flag on which the daemon short-circuits
        return StockResult(
            case,
            result_flag=flag,
            execution_time=ours.wall_ms / 1000,
            max_memory=ours.memory_kb,
            proc_output=ours.output.encode(),
            feedback=ours.feedback,
            extended_feedback=str(note),
            points=case.points * (1 if ours.verdict is Verdict.AC else ours.share),
        )


def _lock_down(language: Language, problem: Problem) -> None:
    """As in the pool's workers. The tests are out of reach on disk, but for the helper."""
    names = {language.name, "python", *(each.language for each in problem.jury_programs)}
    installed = [LANGUAGES[name] for name in names if not missing_toolchain(LANGUAGES[name])]
    toolchains = [path for each in installed for path in executor_of(each).runtime_paths()]
    own_code = [sysconfig.get_path("purelib"), *judge_executors.__path__, *sys.modules["dmoj"].__path__]
    prebuilt.create_cache()
    outside.start_helper(in_child=lockdown.end_with_parent)
    lockdown.restrict_files(
        [*toolchains, *own_code, str(prebuilt.CACHE)], scratch=Path(tempfile.gettempdir())
    )


def _built(problem: Problem, language: Language, source: str) -> Grader:
    try:
        return GRADERS[problem.kind](Job(problem, language.name, source, is_timed=True))
    except CompileError:
        if cause := self_test_failure(language.name):  # a broken toolchain is no fault of the code
            raise InternalError(cause) from None
        raise


def _results(grader: Grader) -> Iterator[tuple[CaseResult, Note]]:
    """Closes the grader also if the daemon stops, as it may after the first failed case.

    So the examples come with that case. An accepted solution's timing comes with its last.
    """
    with closing(grader), ExitStack() as stack:
        stack.callback(calls.close_all)
        cases, failures = [], 0
        for case in grader.results():
            cases.append(case)
            failures += case.verdict is not Verdict.AC
            is_accepted = not failures and len(cases) == len(grader.problem.cases)
            is_first_failure = failures == 1 and case.verdict is not Verdict.AC
            is_harmless = grader.runs_examples_apart and len(cases) <= grader.problem.example_count
            note = Note(
                cpu_ms=case.cpu_ms,
                timing=_timing(grader, cases) if is_accepted else None,
                stderr=case.stderr if is_harmless else "",
                examples=grader.example_results(cases) if is_first_failure else (),
                runtime=runtime_of(grader.job.language) if len(cases) == 1 else "",
            )
            yield case, note


def _timing(grader: Grader, cases: list[CaseResult]) -> Timing | None:
    timing = None
    try:
        timing = rough_timing(grader, cases)
        if (
            timing
            and not timing.is_final
            and sum(case.wall_ms for case in cases) <= MAX_TIMING_SECONDS * 1000
        ):
            return stable_timing(grader, MAX_TIMING_SECONDS) or timing
    except Exception:  # whatever happens in a further run, the verdict stands
        logger.exception("A solution could not be timed.")
    return timing
