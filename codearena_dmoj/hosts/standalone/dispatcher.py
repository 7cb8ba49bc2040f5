"""Takes waiting submissions to the pool, and their results to the database."""

import time
from concurrent.futures import ALL_COMPLETED, FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import dataclass

from django.db import Error as AnyDatabaseError
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from codearena_dmoj.board.changes import mark_origins_changed
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.hosts.standalone.claims import Claims
from codearena_dmoj.hosts.standalone.equal_code import EqualCode
from codearena_dmoj.models import Claim, StoredProblem, Submission, TimeState
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.submissions.results import (
    MAX_JUDGE_LENGTH,
    NO_RESULT,
    failure_columns,
    result_columns,
    timing_columns,
)
from judge_executors.jobs import Job, Retiming
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import TIME_METHOD, Result, Timing, Verdict
from judge_executors.scratch import why_no_room

STEP_SECONDS = 0.1  # results are written in batches, this often
JOBS_PER_WORKER = 24  # enough that no worker runs dry within a step
LOOK_AHEAD = 1000  # past what other processes have claimed
# A judge that dies costs a try to all that it held. Later tries are made alone, to tell which is to blame.
TRIES_IN_COMPANY = 2
MAX_TRIES = 4
MISCALIBRATED = f"{TIME_METHOD}-slowed"


@dataclass(frozen=True)
class _Try:
    submission: Submission
    number: int  # from 1
    bundle: Problem | None = None  # kept, so that a failure needs no second reading


class Dispatcher:
    """Use it in a `with` block. Any number may work on one arena."""

    def __init__(self, pool: Pool, claims: Claims, judge_name: str) -> None:
        self._pool = pool
        self._equal_code = EqualCode(pool)
        self._claims = claims
        self._judge_name = judge_name
        self._running: dict[Future[Result], _Try] = {}

    def step(self, waiting: QuerySet[Submission]) -> None:
        if not (full_disk := why_no_room()):
            if self._start(waiting.filter(verdict=None), self._pool.size * JOBS_PER_WORKER):
                # Few at a time, so that verdicts come first.
                self._start(waiting.filter(time_state=TimeState.QUEUED), self._pool.size + 1)
        elif not self._running:
            raise BadSetUp(full_disk)
        if self._running:
            is_timing = any(each.submission.verdict for each in self._running.values())
            # The later ones keep the workers busy while we store these.
            first = list(self._running)[: None if is_timing else self._pool.size * JOBS_PER_WORKER // 2]
            wait(first, STEP_SECONDS, FIRST_COMPLETED if is_timing else ALL_COMPLETED)
            self._store({future for future in self._running if future.done()})
        else:
            self._equal_code.forget()
            time.sleep(STEP_SECONDS)

    def _start(self, waiting: QuerySet[Submission], most_running: int) -> bool:
        """Says whether more may start: not while one has the pool to itself, or waits for that."""
        room = most_running - len(self._running)
        if room <= 0 or any(each.number > TRIES_IN_COMPANY for each in self._running.values()):
            return False
        ours = {each.submission.pk for each in self._running.values()}
        first = waiting.order_by("id").values_list("id", flat=True)[: len(ours) + room + LOOK_AHEAD]
        if not (claimed := self._claims.take((pk for pk in first if pk not in ours), room)):
            return True
        try:
            # Read again: another process may have finished one just before we claimed it.
            rows = waiting.filter(id__in=claimed).annotate(tries=Coalesce("claim__tries", 0)).order_by("id")
            rows = rows.select_related("problem").defer("problem__statement")
            tries = [_Try(submission, submission.tries + 1) for submission in rows]
            suspect = next((at for at, each in enumerate(tries) if each.number > TRIES_IN_COMPANY), None)
            self._begin(tries[:1] if suspect == 0 and not self._running else tries[:suspect])
        finally:
            self._claims.release(set(claimed) - {each.submission.pk for each in self._running.values()})
        return suspect is None

    def _begin(self, tries: list[_Try]) -> None:
        # Noted first, as we may not live to note it later.
        counts = [Claim(pk=each.submission.pk, tries=each.number) for each in tries]
        Claim.objects.bulk_create(
            counts, update_conflicts=True, update_fields=["tries"], unique_fields=["submission"]
        )
        for at, each in enumerate(tries):
            try:
                future, bundle = self._judge(each)
            except BaseException:
                _uncount([unbegun.submission.pk for unbegun in tries[at:]])
                raise
            self._running[future] = _Try(each.submission, each.number, bundle)

    def _judge(self, attempt: _Try) -> tuple[Future[Result], Problem | None]:
        submission = attempt.submission
        if attempt.number > MAX_TRIES:
            return _fault(
                f"It was set aside: {MAX_TRIES} times, its judge died before it had a result."
            ), None
        try:
            bundle = bundle_of(submission.problem)
        except BadSetUp as error:
            return _fault(str(error)), None
        if not bundle or submission.is_withheld:
            return _fault("It came from an export that withheld its code or its tests."), None
        job = Job(
            bundle,
            submission.language,
            submission.source,
            is_timed=True,
            tries_examples=True,
            shows_hidden_tests=True,
        )
        return self._equal_code.submit(submission, Retiming(job) if submission.verdict else job), bundle

    def _store(self, done: set[Future[Result]]) -> None:
        if why_no_room():  # a failure may be the disk's, so it waits for room, or for another judge
            self._equal_code.forget()
            self._give_back({future for future in done if future.result().verdict is not Verdict.AC})
        if not (tries := {future: self._running[future] for future in done if future in self._running}):
            return
        submissions = [each.submission for each in tries.values()]
        with transaction.atomic():
            # Locked, so that new tests come either before this look or after these results.
            problems = StoredProblem.objects.filter(
                id__in={each.problem_id for each in submissions}
            ).order_by("id")
            tests = dict(problems.select_for_update(no_key=True).values_list("id", "tests_hash"))
            self._save(
                [
                    (each, future.result())
                    for future, each in tries.items()  # the others stay in the queue
                    if tests.get(each.submission.problem_id) == each.submission.problem.tests_hash
                ]
            )
            Claim.objects.filter(pk__in=[each.pk for each in submissions]).delete()
            mark_origins_changed(each.problem.origin for each in submissions)
        self._claims.release([self._running.pop(future).submission.pk for future in tries])

    def _save(self, results: list[tuple[_Try, Result]]) -> None:
        if any(result.timing and result.timing.follows_recalibration for _, result in results):
            # As times of an old method, they are taken again before they are compared with a new one.
            earlier = Submission.objects.filter(
                judge=self._judge_name[:MAX_JUDGE_LENGTH], time_method=TIME_METHOD
            )
            earlier.update(time_method=MISCALIBRATED)
        self._save_verdicts([(each, result) for each, result in results if not each.submission.verdict])
        for each, result in results:
            if each.submission.verdict:
                self._save_time(each.submission, result.timing)

    def _save_verdicts(self, results: list[tuple[_Try, Result]]) -> None:
        waiting = Submission.objects.filter(pk__in=[each.submission.pk for each, _ in results], verdict=None)
        ids = set(waiting.select_for_update().values_list("id", flat=True))
        judged = [self._judged(each, result) for each, result in results if each.submission.pk in ids]
        # All of them exist, so this only updates, and in one statement.
        Submission.objects.bulk_create(
            judged, update_conflicts=True, update_fields=list(NO_RESULT), unique_fields=["id"]
        )

    def _judged(self, attempt: _Try, result: Result) -> Submission:
        submission = attempt.submission
        return Submission(
            pk=submission.pk,
            account_id=submission.account_id,
            problem_id=submission.problem_id,
            **result_columns(result, submission.problem.case_count, self._judge_name),
            **failure_columns(result, submission, attempt.bundle),
        )

    def _save_time(self, submission: Submission, timing: Timing | None) -> None:
        row = Submission.objects.filter(pk=submission.pk, time_state=TimeState.QUEUED)
        if timing:
            row.update(**timing_columns(timing, self._judge_name))
        else:  # the rerun failed, so its time stands, as does the verdict
            row.update(time_state=TimeState.KEPT)

    def _give_back(self, futures: set[Future[Result]]) -> None:
        submission_ids = [self._running.pop(future).submission.pk for future in futures]
        try:
            _uncount(submission_ids)
        finally:
            self._claims.release(submission_ids)

    def __enter__(self) -> "Dispatcher":
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(AnyDatabaseError):  # then it counts as a death
            self._give_back(set(self._running))


def _uncount(submission_ids: list[int]) -> None:
    claims = Claim.objects.filter(pk__in=submission_ids)
    claims.filter(tries__lte=1).delete()
    claims.update(tries=F("tries") - 1)


def _fault(cause: str) -> Future[Result]:
    fault: Future[Result] = Future()
    fault.set_result(Result(Verdict.IE, message=cause))
    return fault
