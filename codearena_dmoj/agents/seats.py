"""One account's place at an arena. Here or remote, it gets what the API would give that account."""

import threading
from typing import Any, Protocol

from codearena_dmoj.accounts import model_account
from codearena_dmoj.accounts.authentication import admit
from codearena_dmoj.api import problems, submissions
from codearena_dmoj.api.auth import Request
from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.arenas.remote import RemoteArena
from codearena_dmoj.client.connection import error_of
from codearena_dmoj.models import Role
from codearena_dmoj.submissions.intake import receive_one
from codearena_dmoj.wire.inputs import NewSubmission
from codearena_dmoj.wire.replies import (
    Page,
    ProblemDetail,
    ProblemSummary,
    SubmissionDetail,
    SubmissionSummary,
)
from judge_executors.problem import Problem


class Seat(Protocol):
    """A query is that of the API's route. Nothing here shows answers, so nothing costs an attempt."""

    def problems(self, **query: Any) -> Page[ProblemSummary]: ...

    def problem(self, name: str) -> ProblemDetail: ...

    def public_part(self, problem_id: str) -> Problem: ...

    def submit(self, new: NewSubmission) -> int: ...

    def submissions(self, **query: Any) -> Page[SubmissionSummary]:
        """The account's own."""

    def result(self, submission_id: int) -> SubmissionDetail:
        """Returns when the account's submission is on the board."""


class LocalSeat:
    def __init__(self, arena: AnyArena, account: str) -> None:
        self._arena, self._account = arena, model_account(account).name
        self._judging = threading.Lock()  # claims keep processes apart, but not threads

    def problems(self, **query: Any) -> Page[ProblemSummary]:
        page = problems.list_problems(self._request(Role.READER), problems.ProblemQuery(**query))
        return Page[ProblemSummary].model_validate(page)

    def problem(self, name: str) -> ProblemDetail:
        return problems.get_problem(self._request(Role.READER), name)

    def public_part(self, problem_id: str) -> Problem:
        problem = problems.visible_problem(self._request(Role.GENERATOR), problem_id)
        return self._arena.public_part(problem.code)

    def submit(self, new: NewSubmission) -> int:
        account = self._request(Role.GENERATOR).auth
        return receive_one(new, account, account).pk

    def submissions(self, **query: Any) -> Page[SubmissionSummary]:
        own = submissions.AnyProblemQuery(account=self._account, **query)
        return Page[SubmissionSummary].model_validate(
            submissions.list_submissions(self._request(Role.READER), own)
        )

    def result(self, submission_id: int) -> SubmissionDetail:
        with self._judging:
            self._arena.wait(self._account, [submission_id])
        return submissions.get_submission(self._request(Role.READER), submission_id)

    def _request(self, role: Role) -> Request:
        """The account is read each time, so that a new role or a deactivation holds at once."""
        request = Request()
        request.auth = model_account(self._account)
        admit(request.auth, role)
        return request


class RemoteSeat:
    def __init__(self, arena: RemoteArena, account: str) -> None:
        self._arena, self._client, self._account = arena, arena.client, account

    def problems(self, **query: Any) -> Page[ProblemSummary]:
        return self._client._call(Page[ProblemSummary], "GET", "problem", params=query)

    def problem(self, name: str) -> ProblemDetail:
        return self._client.problem(name)

    def public_part(self, problem_id: str) -> Problem:
        return self._arena.public_part(problem_id)

    def submit(self, new: NewSubmission) -> int:
        (receipt,) = self._client.submit_many([new], self._account)
        if receipt.error:
            raise error_of(receipt.error)
        assert receipt.submission
        return receipt.submission.id

    def submissions(self, **query: Any) -> Page[SubmissionSummary]:
        own = {"account": self._account, **query}
        return self._client._call(Page[SubmissionSummary], "GET", "submission", params=own)

    def result(self, submission_id: int) -> SubmissionDetail:
        return self._client.wait(submission_id)
