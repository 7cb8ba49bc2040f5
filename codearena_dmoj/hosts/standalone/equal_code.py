"""Equal code on equal tests is judged once, as long as there is work."""

from concurrent.futures import Future
from typing import NamedTuple

from cachetools import LRUCache

from codearena_dmoj.models import Submission
from judge_executors.jobs import Request
from judge_executors.pool import Pool
from judge_executors.results import FAULTS, Result

KEPT_BYTES = 16 << 20
BYTES_A_RESULT, BYTES_A_CASE = 8000, 300


class _Judging(NamedTuple):
    result: Future[Result]
    given_to: set[int]  # a submission that comes again is to be judged again
    weight: int


class EqualCode:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._judgings: LRUCache[object, _Judging] = LRUCache(KEPT_BYTES, lambda each: each.weight)

    def submit(self, submission: Submission, request: Request) -> Future[Result]:
        problem = submission.problem
        key = problem.pk, problem.tests_hash, submission.language, submission.source, type(request)
        earlier = self._judgings.get(key)
        if earlier and submission.pk not in earlier.given_to and not _has_failed(earlier.result):
            earlier.given_to.add(submission.pk)
            return _following(earlier.result)
        result = self._pool.submit(request)
        weight = min(KEPT_BYTES, BYTES_A_RESULT + BYTES_A_CASE * problem.case_count + len(submission.source))
        self._judgings[key] = _Judging(result, {submission.pk}, weight)
        return result

    def forget(self) -> None:
        self._judgings.clear()


def _following(first: Future[Result]) -> Future[Result]:
    second: Future[Result] = Future()
    first.add_done_callback(
        lambda _: second.cancel() if first.cancelled() else second.set_result(first.result())
    )
    return second


def _has_failed(result: Future[Result]) -> bool:
    return result.done() and result.result().verdict in FAULTS
