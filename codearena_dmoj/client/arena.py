import itertools
import json
import os
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from codearena_dmoj.client.connection import Connection
from codearena_dmoj.common.batches import batches
from codearena_dmoj.common.storable import storable_json
from codearena_dmoj.errors import NotFound, TooLarge, TooMany, Unavailable
from codearena_dmoj.wire.inputs import MAX_BATCH_SIZE, NewProblem, NewSubmission
from codearena_dmoj.wire.replies import (
    Page,
    ProblemDetail,
    ProblemSummary,
    ProblemVersion,
    Receipt,
    Rejudged,
    Skip,
    SubmissionDetail,
    SubmissionSummary,
    Token,
)
from judge_executors.problem import Case, Reference
from scoring.ranks import PublishedStanding, RatedStanding

Reply = TypeVar("Reply", bound=BaseModel)

PAGE_SIZE = 200
MAX_BATCH_BYTES = 900_000  # under the 1 MB at which nginx stops by default
MAX_PAUSE_SECONDS = 2.0


class Arena:
    """An arena, standalone or on a DMOJ site. The token defaults to CODEARENA_TOKEN.

    A refusal raises one of the `Refused` errors of `codearena_dmoj.errors`. An arena that still
    fails after `retries` more tries raises `Unavailable`.
    """

    def __init__(self, url: str, token: str | None = None, *, retries: int = 8) -> None:
        self._connection = Connection(url, retries)
        self._connection.token = (token or os.environ.get("CODEARENA_TOKEN", "")).strip()

    def __enter__(self) -> "Arena":
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.session.close()

    def sign_in(self, username: str, password: str) -> str:
        """Gets a new token, which ends the old one, and uses it from now on."""
        token = self._call(
            Token, "POST", "authentication", {"username": username, "password": password}
        ).token
        self._connection.token = token
        return token

    def ranking(self, **filters: object) -> list[RatedStanding]:
        return self._call(Page[RatedStanding], "GET", "ranking", params=filters).items

    def published_ranking(self, **filters: object) -> list[PublishedStanding]:
        return self._call(Page[PublishedStanding], "GET", "published/ranking", params=filters).items

    def problems(self, **filters: object) -> Iterator[ProblemSummary]:
        return self._all(Page[ProblemSummary], "problem", filters)

    def problem(self, problem: str) -> ProblemDetail:
        return self._call(ProblemDetail, "GET", _route(problem))

    def cases(self, problem: str) -> Iterator[Case]:
        """The hidden ones too, so your later attempts at this problem will not count."""
        return self._all(Page[Case], _route(problem, "/case"), {})

    def references(self, problem: str) -> Iterator[Reference]:
        """Your later attempts at this problem will not count."""
        return self._all(Page[Reference], _route(problem, "/reference"), {})

    def bundle(self, problem: str) -> bytes:
        """A zip file for `codearena import bundle`. Your later attempts at this problem will not count."""
        return self._connection.request("GET", _route(problem, "/bundle")).content

    def submissions(self, **filters: object) -> Iterator[SubmissionSummary]:
        return self._all(Page[SubmissionSummary], "submission", filters)

    def submission(self, submission_id: int, *, reveal: bool = False) -> SubmissionDetail:
        """`reveal` adds another's code, and output on hidden cases. Your later attempts then do not count."""
        return self._call(SubmissionDetail, "GET", f"submission/{submission_id}", params={"reveal": reveal})

    def submit(self, problem: str, language: str, source: str, **more: Any) -> SubmissionSummary:
        """`more` are other fields of `NewSubmission`. It returns at once, with no verdict."""
        new = NewSubmission(problem=problem, language=language, source=source, **more)
        return self._call(SubmissionSummary, "POST", "submission", _keyed(new))

    def submit_many(self, submissions: Iterable[NewSubmission], account: str | None = None) -> list[Receipt]:
        """A receipt for each, in order. It waits while the arena's queue is full.

        A curator may file them under a model's `account`.
        """
        receipts: list[Receipt] = []
        for batch in _small_batches(map(_keyed, submissions)):
            pauses = _pauses()
            while batch:
                taken = self._submit_batch(batch, account)
                receipts += taken
                if batch := batch[len(taken) :]:
                    time.sleep(next(pauses))
        return receipts

    def wait(self, submission_id: int, timeout: float | None = None) -> SubmissionDetail:
        """Returns when it has a verdict and a stable time. Raises TimeoutError after `timeout` seconds."""
        self.wait_for_all([submission_id], timeout)
        return self.submission(submission_id)

    def wait_for_all(
        self,
        ids: Sequence[int],
        timeout: float | None = None,
        show: Callable[[int], None] = lambda done: None,
    ) -> list[SubmissionSummary]:
        """In the order given. `show` is called with the number judged so far."""
        started, done = time.monotonic(), 0
        for batch in batches(ids, PAGE_SIZE):
            pauses = _pauses()
            while waiting := [each.id for each in self._summaries(batch) if not each.is_done]:
                done, batch = done + len(batch) - len(waiting), waiting
                show(done)
                if timeout is not None and time.monotonic() - started > timeout:
                    raise TimeoutError(f"Submission {waiting[0]} is not done after {timeout} seconds.")
                time.sleep(next(pauses))
            done += len(batch)
            show(done)
        # Again, since a later verdict can change which attempt counts.
        return [each for batch in batches(ids, PAGE_SIZE) for each in self._summaries(batch)]

    # For curators

    def add_problem(self, problem: NewProblem) -> ProblemDetail:
        return self._call(ProblemDetail, "POST", "problem", problem.model_dump(exclude_unset=True))

    def add_cases(self, problem: str, cases: Iterable[Case]) -> ProblemDetail:
        return self._call(ProblemDetail, "POST", _route(problem, "/case"), {"cases": list(cases)})

    def change_problem(self, problem: str, **fields: object) -> ProblemDetail:
        """The fields are those of `ProblemChange`, such as `embargo_until`."""
        return self._call(ProblemDetail, "PATCH", _route(problem), fields)

    def rejudge(self, problem: str) -> int:
        return self._call(Rejudged, "POST", _route(problem, "/rejudge")).count

    def versions(self, dataset: str) -> Iterator[ProblemVersion]:
        return self._all(Page[ProblemVersion], "bundle", {"dataset": dataset})

    def skips(self, dataset: str | None = None) -> Iterator[Skip]:
        """The problems that imports left out, and why."""
        return self._all(Page[Skip], "skip", {"dataset": dataset})

    def note_skips(self, dataset: str, skips: list[Skip]) -> None:
        self._call(Page[Skip], "POST", "skip", {"dataset": dataset, "items": skips})

    def upload(self, bundle: bytes, dataset: str, **options: object) -> ProblemSummary:
        """`bundle` is a zip file of one problem. The options are those of the API's route."""
        params, headers = {"dataset": dataset, **options}, {"Content-Type": "application/zip"}
        return self._call(ProblemSummary, "POST", "bundle", params=params, data=bundle, headers=headers)

    def _submit_batch(self, items: list[dict[str, Any]], account: str | None) -> list[Receipt]:
        """The receipts of the first items, as far as the queue had room."""
        try:
            body = {"account": account, "items": items}
            receipts = self._call(Page[Receipt], "POST", "submission/batch", body).items
        except TooLarge as error:
            if len(items) > 1:
                raise
            return [Receipt.model_validate({"error": {"code": error.status, "message": str(error)}})]
        return list(
            itertools.takewhile(lambda each: not each.error or each.error.code != TooMany.status, receipts)
        )

    def _summaries(self, ids: list[int]) -> list[SubmissionSummary]:
        found = {each.id: each for each in self.submissions(id=ids)}
        if missing := set(ids) - found.keys():
            raise NotFound(f"There is no submission {min(missing)}.")
        return [found[each] for each in ids]

    def _all(self, kind: type[Page[Any]], route: str, filters: dict[str, Any]) -> Iterator[Any]:
        offset = 0
        while True:
            page = self._call(kind, "GET", route, params={**filters, "limit": PAGE_SIZE, "offset": offset})
            yield from page.items
            offset += len(page.items)
            if not page.items or offset >= page.count:
                return

    def _call(self, kind: type[Reply], method: str, route: str, body: object = None, **options: Any) -> Reply:
        response = self._connection.request(method, route, json=to_jsonable_python(body), **options)
        try:
            return kind.model_validate_json(response.content)
        except ValidationError:
            raise Unavailable(f"{response.url} does not answer as this version of CodeArena does.") from None


def _route(problem: str, rest: str = "") -> str:
    return f"problem/{quote(str(problem), safe='')}{rest}"


def _keyed(submission: NewSubmission) -> dict[str, Any]:
    """With an idempotency key, so that a retry cannot submit it twice."""
    fields = {
        name: storable_json(value) for name, value in submission.model_dump(exclude_defaults=True).items()
    }
    return {"idempotency_key": uuid.uuid4().hex, **fields}


def _small_batches(items: Iterable[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    batch: list[dict[str, Any]] = []
    total = 0
    for item in items:
        size = len(json.dumps(item))
        if batch and (len(batch) == MAX_BATCH_SIZE or total + size > MAX_BATCH_BYTES):
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += size
    if batch:
        yield batch


def _pauses() -> Iterator[float]:
    pause = 0.1
    while True:
        yield pause
        pause = min(pause * 1.3, MAX_PAUSE_SECONDS)
