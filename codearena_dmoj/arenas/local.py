"""The arena whose tables this process has."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from codearena_dmoj.accounts import model_account
from codearena_dmoj.common.batches import batches
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import NotFound, Refused
from codearena_dmoj.models import Run, StoredProblem, Submission
from codearena_dmoj.problems.curation import change_problems
from codearena_dmoj.problems.lookup import dataset_named, in_dataset, posed, public_part_of, summary_of
from codearena_dmoj.problems.skips import note_skips, skips_in
from codearena_dmoj.problems.storage import store_problem, versions_of
from codearena_dmoj.submissions import intake, run_records, voids
from codearena_dmoj.submissions.outcomes import for_outcomes, outcome_of
from codearena_dmoj.submissions.queue import judge_until_done, requeue_unfinished
from codearena_dmoj.wire.inputs import NewSubmission, RunSetUp
from codearena_dmoj.wire.replies import ProblemSummary, ProblemVersion
from codearena_dmoj.wire.runs import Filed, OpenedRun, Outcome, Overshadowed, Posed
from judge_executors.problem import Problem
from problem_importers import Skipped


class LocalArena:
    is_local = True

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = jobs

    def problems(self, dataset: str | None) -> list[ProblemSummary]:
        return list(map(summary_of, in_dataset(dataset).defer("statement").order_by("id")))

    def skips(self, dataset: str | None) -> Mapping[str, str]:
        return dict(skips_in(dataset).values_list("task_id", "reason"))

    def questions(self, problems: Sequence[str], languages: Sequence[str]) -> Iterator[Posed]:
        for codes in batches(problems):
            yield from (
                posed(each, languages) for each in StoredProblem.objects.filter(code__in=codes).order_by("id")
            )

    def public_part(self, problem: str) -> Problem:
        return public_part_of(StoredProblem.objects.get(code=problem))

    def versions(self, dataset: str) -> Iterator[ProblemVersion]:
        return versions_of(
            StoredProblem.objects.filter(dataset=dataset_named(dataset)).exclude(source_hash="")
        )

    def store(
        self, dataset: str, problem: Problem, source_hash: str, embargo_until: datetime.date | None
    ) -> None:
        embargo = {"embargo_until": embargo_until} if embargo_until else {}
        store_problem(dataset_named(dataset), problem, source_hash, **embargo)

    def change_problem(self, problem: str, **fields: object) -> None:
        change_problems(StoredProblem.objects.filter(code=problem), **fields)

    def finish_import(self, dataset: str, skipped: Sequence[Skipped]) -> None:
        """New tests have queued a problem's submissions again, now or in an import that was stopped."""
        note_skips(dataset := dataset_named(dataset), skipped)
        submissions = Submission.objects.filter(problem__dataset=dataset)
        if current_host().is_standalone and submissions.filter(verdict=None).exists():
            judge_until_done(submissions)

    def why_refused(self, account: str, problem: str, language: str) -> str | None:
        return intake.why_refused(model_account(account), StoredProblem.objects.get(code=problem), language)

    def submit(self, account: str, items: Sequence[NewSubmission]) -> list[int | Refused]:
        owner = model_account(account)
        newest = owner.submissions.order_by("id").values_list("id", flat=True).last() or 0
        ids: list[int | Refused] = []
        for batch in batches(items):
            received = intake.receive(batch, owner, None)
            ids += [each if isinstance(each, Refused) else each.pk for each in received]
            known = [each.pk for each in received if isinstance(each, Submission) and each.pk <= newest]
            requeue_unfinished(Submission.objects.filter(id__in=known))
        return ids

    @contextmanager
    def judging(self, account: str) -> Iterator[Callable[[], None]]:
        waiting = model_account(account).submissions.filter(verdict=None)
        with current_host().judging(self._jobs) as step:
            yield lambda: step(waiting)

    def wait(
        self, account: str, submissions: Sequence[int], before_timing: Callable[[], None] | None = None
    ) -> None:
        # All of the account's: an earlier attempt that a stopped command left waiting would block these.
        judge_until_done(model_account(account).submissions.all(), self._jobs, before_timing)

    def outcomes(self, submissions: Sequence[int]) -> list[Outcome]:
        outcomes = []
        for ids in batches(submissions):
            judged = for_outcomes(Submission.objects.all()).in_bulk(ids)
            if judged.keys() != set(ids):
                raise NotFound("Submissions were removed while they were being judged.")
            outcomes += [outcome_of(judged[pk]) for pk in ids]
        return outcomes

    def open_run(self, account: str, set_up: RunSetUp, contents: str | None = None) -> OpenedRun:
        return run_records.take_up(model_account(account), set_up, contents)

    def replace_others(self, run: OpenedRun, problems: Sequence[str]) -> int:
        return voids.replace_others(Run.objects.get(pk=run.id), problems)

    def overshadowed(self, run: OpenedRun) -> Overshadowed:
        return run_records.overshadowed(Run.objects.get(pk=run.id))

    def filed(self, run: OpenedRun) -> list[Filed]:
        submissions = run_records.submissions_of(Run.objects.get(pk=run.id))
        return list(run_records.filed(run_records.with_token_counts(submissions)))
