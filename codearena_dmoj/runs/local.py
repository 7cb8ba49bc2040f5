"""This arena as the venue of a run."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from codearena_dmoj.accounts import model_account
from codearena_dmoj.client import inputs
from codearena_dmoj.hosts import current_host
from codearena_dmoj.models import Run, StoredProblem
from codearena_dmoj.problems.finding import in_dataset, problem_named
from codearena_dmoj.runs import filing
from codearena_dmoj.runs.venues import Filed, OpenedRun, Posed
from codearena_dmoj.submissions.accepting import check_submission, new_submission, sample_key
from codearena_dmoj.submissions.jobs import accept_with_jobs, attach_transcript
from codearena_dmoj.submissions.waiting import judge_until_done
from judge_executors.problem import Problem


class LocalVenue:
    _run: Run

    def __init__(self, account: str, jobs: int | None) -> None:
        self._account, self._jobs = account, jobs

    def problems(self, dataset: str | None, languages: Sequence[str], limit: int | None) -> list[Posed]:
        posed = (filing.posed(problem, languages) for problem in in_dataset(dataset).order_by("id"))
        return list(islice((each for each in posed if each.questions), limit))

    def public_part(self, problem: str) -> Problem:
        return filing.public_part_of(_problem(problem))

    def open(self, set_up: inputs.RunSetUp) -> OpenedRun:
        self._run = filing.take_up(model_account(self._account), set_up)
        return filing.opened(self._run)

    def why_refused(self, problem: str, language: str) -> str | None:
        return filing.why_refused(self._run.account, _problem(problem), language)

    def filed(self) -> list[Filed]:
        return list(filing.filed(filing.with_job_facts(filing.submissions_of(self._run))))

    def file(self, new: inputs.NewSubmission) -> None:
        assert new.job and new.idempotency_key
        account = self._run.account
        submission = new_submission(account, _problem(new.problem), new.language, new.source)
        submission.sample_key = sample_key(account, new.idempotency_key)
        check_submission(submission, is_bulk=True)
        attach_transcript(submission, new.job)
        accept_with_jobs([submission], is_bulk=True)

    @contextmanager
    def judging(self) -> Iterator[Callable[[], None]]:
        waiting = self._run.account.submissions.filter(verdict=None)
        with current_host().judging(self._jobs) as step:
            yield lambda: step(waiting)

    def finish(self) -> None:
        # All of the account's: an earlier attempt that a stopped command left waiting would block these.
        judge_until_done(self._run.account.submissions.all(), self._jobs)


def _problem(code: str) -> StoredProblem:
    return problem_named(code, StoredProblem.objects.all())
