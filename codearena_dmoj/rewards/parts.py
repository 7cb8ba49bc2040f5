"""The parts of a reward, from a judged answer."""

from collections.abc import Collection

from codearena_dmoj.lint import lint
from codearena_dmoj.rewards.baselines import passed_places, passed_without_solving
from judge_executors.case_texts import example_places
from judge_executors.drivers import why_not_offered
from judge_executors.jobs import Job
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import JudgeFault, Result, Verdict
from judge_executors.shared_pool import Judging
from judge_executors.tasks.files import changed_modules
from judge_executors.toolchains import missing_toolchain
from scoring.rewards import efficiency_reward, lint_reward, share_gained

UNDEFINED_NAME = "F821"  # in Python
MAX_REFERENCES = 8  # APPS has hundreds for some problems


class Yardstick:
    """What answers to one problem are held against. Each thing is worked out when it is first needed.

    It has no lock, so that it can be pickled and forked. At worst, two threads work out the same.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._hidden: Collection[int] | None = None
        self._baselines: dict[bool, int] = {}  # by whether only the hidden tests count
        self._reference_times_ms: list[float] | None = None

    def share(self, result: Result, pool: Pool, only_hidden: bool) -> float:
        places = self._hidden_places() if only_hidden else range(len(self._problem.cases))
        passed, total = self._weight(passed_places(result, places)), self._weight(places)
        if not passed or result.verdict is Verdict.AC:
            return float(bool(passed))
        if only_hidden not in self._baselines:
            passes = passed_without_solving(self._problem, places, pool)
            self._baselines[only_hidden] = max(map(self._weight, passes), default=0)
        return share_gained(passed, total, self._baselines[only_hidden])

    def efficiency(self, result: Result, pool: Pool) -> float:
        if self._reference_times_ms is None:
            runs = [Judging(pool, job) for job in self._reference_jobs()]
            results = [each.result() for each in runs]
            self._reference_times_ms = [_time_ms(each) for each in results if each.verdict is Verdict.AC]
        return efficiency_reward(_time_ms(result), self._reference_times_ms)

    def _hidden_places(self) -> Collection[int]:
        """All, where the examples are the only tests."""
        if self._hidden is None:
            places = range(len(self._problem.cases))
            self._hidden = set(places) - example_places(self._problem) or places
        return self._hidden

    def _weight(self, places: Collection[int]) -> int:
        task, cases = self._problem.task, self._problem.cases
        return sum(task.grades[cases[at].input].weight for at in places) if task else len(places)

    def _reference_jobs(self) -> list[Job]:
        problem = self._problem
        return [
            Job(problem, each.language, each.source, stop_at_failure=True, kept_output_bytes=0, is_timed=True)
            for each in problem.references
            if each.language in LANGUAGES
            and not missing_toolchain(LANGUAGES[each.language])
            and not why_not_offered(problem, each.language)
        ][:MAX_REFERENCES]


def _time_ms(result: Result) -> float:
    if not result.timing:
        raise JudgeFault("The judge cannot calibrate its clock.")
    return result.timing.ms


def lint_rewards(jobs: Collection[Job]) -> list[float | JudgeFault]:
    """Of accepted answers, with one call of each language's linter."""
    sources = [_own_files(job) for job in jobs]
    outcomes = {}
    for language in {job.language for job in jobs}:
        texts = [
            text for job, own in zip(jobs, sources, strict=True) if job.language == language for text in own
        ]
        outcomes[language] = dict(zip(texts, lint(language, texts), strict=True))
    rewards: list[float | JudgeFault] = []
    for job, own in zip(jobs, sources, strict=True):
        found = [outcomes[job.language][text] for text in own]
        cause = next((each.cause for each in found if each.findings is None), None)
        # Accepted code that lacks a name was given it by the judge, as LeetCode's functions are.
        excused = UNDEFINED_NAME if job.problem.kind == "function" else None
        count = sum(finding.rule != excused for each in found for finding in each.findings or ())
        rewards.append(JudgeFault(f"The code was not linted: {cause}") if cause else lint_reward(count))
    return rewards


def _own_files(job: Job) -> list[str]:
    if not job.problem.task:
        return [job.source]
    return list(changed_modules(job.problem.task.starter, job.source).values())
