"""An arena that is reached over HTTP. What needs a sandbox, and taking code from replies, happens here."""

import datetime
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from urllib.parse import quote

from pydantic import TypeAdapter

from codearena_dmoj.accounts import checked_name
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.client import Arena
from codearena_dmoj.client.connection import error_of
from codearena_dmoj.common.batches import batches
from codearena_dmoj.common.progress import progress_bar
from codearena_dmoj.errors import NotFound, Refused, Unauthenticated
from codearena_dmoj.problems.bundle_zip import zipped
from codearena_dmoj.wire.inputs import NewSubmission, RunSetUp
from codearena_dmoj.wire.replies import Page, ProblemSummary, ProblemVersion, Skip, SubmissionSummary
from codearena_dmoj.wire.runs import (
    Filed,
    NewRun,
    OpenedRun,
    Outcome,
    Overshadowed,
    Posed,
    PublicPart,
    Replacement,
    Voided,
    passes_base,
)
from judge_executors.problem import Problem
from judge_executors.results import FAULTS, Verdict
from problem_importers import Skipped
from scoring.beyond import beyond
from scoring.ranks import PublishedStanding, RatedStanding

STEP_SECONDS = 0.1
QUESTIONS_AT_ONCE = 50  # their ids must fit in a URL


class RemoteArena:
    """The routes of a run serve only the commands, so the client has no methods for them."""

    is_local = False

    def __init__(self, client: Arena) -> None:
        self.client = client
        # What earlier replies have told, by problem and by submission.
        self._problems: dict[str, ProblemSummary] = {}
        self._refusals: dict[str, dict[str, str]] = {}
        self._judged: dict[int, SubmissionSummary] = {}

    def ranking(self, filters: Filters) -> list[RatedStanding]:
        standings = self.client.ranking(**dict(filters))
        if filters.dataset and not standings:
            with suppress(Unauthenticated):  # the board needs no token, but the list of problems does
                self.problems(filters.dataset)
        return standings

    def published_ranking(self, filters: Filters, models: Sequence[str]) -> list[PublishedStanding]:
        return self.client.published_ranking(model=list(models), **dict(filters))

    def problems(self, dataset: str | None) -> list[ProblemSummary]:
        problems = list(self.client.problems(dataset=dataset))
        if dataset and not problems:
            known = ", ".join(sorted({problem.dataset for problem in self.client.problems()})) or "none yet"
            raise NotFound(f'There is no data set named "{dataset}". The data sets are: {known}.')
        self._problems |= {problem.id: problem for problem in problems}
        return problems

    def skips(self, dataset: str | None) -> Mapping[str, str]:
        return {each.task_id: each.reason for each in self.client.skips(dataset)}

    def questions(self, problems: Sequence[str], languages: Sequence[str]) -> Iterator[Posed]:
        for codes in batches(problems, QUESTIONS_AT_ONCE):
            for posed in self.client._all(Page[Posed], "question", {"problem": codes, "language": languages}):
                self._refusals[posed.problem] = posed.refusals
                yield posed

    def public_part(self, problem: str) -> Problem:
        part = self.client._call(PublicPart, "GET", f"question/{quote(problem, safe='')}/public")
        return TypeAdapter(Problem).validate_python(part.problem)

    def versions(self, dataset: str) -> Iterator[ProblemVersion]:
        return self.client.versions(dataset)

    def store(
        self, dataset: str, problem: Problem, source_hash: str, embargo_until: datetime.date | None
    ) -> None:
        self.client.upload(
            zipped(problem), dataset, update=True, embargo_until=embargo_until, source_hash=source_hash
        )

    def change_problem(self, problem: str, **fields: object) -> None:
        self.client.change_problem(problem, **fields)

    def finish_import(self, dataset: str, skipped: Sequence[Skipped]) -> None:
        for batch in batches(skipped):
            self.client.note_skips(dataset, [Skip(task_id=each.id, reason=each.reason) for each in batch])

    def why_refused(self, account: str, problem: str, language: str) -> str | None:
        return self._refusals[problem].get(language)

    def submit(self, account: str, items: Sequence[NewSubmission]) -> list[int | Refused]:
        ids: list[int | Refused] = []
        for receipt in self.client.submit_many(items, account):
            if receipt.submission:
                ids.append(receipt.submission.id)
            elif receipt.error:
                error = error_of(receipt.error)
                ids.append(error if isinstance(error, Refused) else Refused(str(error)))
        return ids

    @contextmanager
    def judging(self, account: str) -> Iterator[Callable[[], None]]:
        yield lambda: time.sleep(STEP_SECONDS)

    def wait(
        self, account: str, submissions: Sequence[int], before_timing: Callable[[], None] | None = None
    ) -> None:
        with progress_bar("Judging", len(submissions)) as show:
            self._judged |= {each.id: each for each in self.client.wait_for_all(submissions, show=show)}

    def outcomes(self, submissions: Sequence[int]) -> list[Outcome]:
        return [self._outcome(self._judged[pk]) for pk in submissions]

    def _outcome(self, result: SubmissionSummary) -> Outcome:
        problem, is_fault = self._problems[result.problem], result.verdict in FAULTS
        detail = cache(lambda: self.client.submission(result.id))
        solved_in_ms = None
        if result.verdict == Verdict.AC and problem.reference_times_ms and result.cpu_ms is not None:
            # As the references were timed: by one run, uncalibrated.
            solved_in_ms = sum(case.cpu_ms or 0 for case in detail().cases)
        return Outcome(
            **result.model_dump(
                include={
                    "task_id",
                    "language",
                    "verdict",
                    "passed",
                    "total",
                    "time_ms",
                    "failure",
                    "run",
                    "not_counted",
                }
            ),
            dataset=problem.dataset,
            submission=result.id,
            partial_score=result.partial_score,
            passed_base=passes_base(result.verdict, result.passed_in_a_row, problem.base_case_count),
            cause=(detail().message or "The judge failed.") if is_fault else None,
            beyond=None if is_fault else beyond(solved_in_ms, problem.reference_times_ms),
            held_out=problem.held_out or None,
            task=detail().task if problem.kind == "task" else None,
        )

    def open_run(self, account: str, set_up: RunSetUp, contents: str | None = None) -> OpenedRun:
        return self.client._call(
            OpenedRun, "POST", "run", NewRun(account=checked_name(account), run=set_up, contents=contents)
        )

    def replace_others(self, run: OpenedRun, problems: Sequence[str]) -> int:
        route = f"run/{run.id}/replace"
        return sum(
            self.client._call(Voided, "POST", route, Replacement(problems=codes)).count
            for codes in list(batches(problems)) or [[]]
        )

    def overshadowed(self, run: OpenedRun) -> Overshadowed:
        return self.client._call(Overshadowed, "GET", f"run/{run.id}/overshadowed")

    def filed(self, run: OpenedRun) -> list[Filed]:
        return list(self.client._all(Page[Filed], f"run/{run.id}/job", {}))
