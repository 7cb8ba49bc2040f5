"""An arena that is reached over HTTP as the venue of a run."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from urllib.parse import quote

from pydantic import TypeAdapter

from codearena_dmoj.client import Arena, inputs
from codearena_dmoj.client.connection import error_of
from codearena_dmoj.client.replies import Page
from codearena_dmoj.progress import progress_bar
from codearena_dmoj.runs.venues import Filed, NewRun, OpenedRun, Posed, PublicPart
from judge_executors.problem import Problem

STEP_SECONDS = 0.1


class RemoteVenue:
    """The routes of a run serve only this command, so the client has no methods for them."""

    _run: OpenedRun

    def __init__(self, arena: Arena, account: str) -> None:
        self._arena, self._account = arena, account
        self._refusals: dict[str, dict[str, str]] = {}

    def problems(self, dataset: str | None, languages: Sequence[str], limit: int | None) -> list[Posed]:
        posed = self._arena._all(Page[Posed], "question", {"dataset": dataset, "language": languages})
        found = list(islice((each for each in posed if each.questions), limit))
        self._refusals = {each.problem: each.refusals for each in found}
        return found

    def public_part(self, problem: str) -> Problem:
        part = self._arena._call(PublicPart, "GET", f"question/{quote(problem, safe='')}/public")
        return TypeAdapter(Problem).validate_python(part.problem)

    def open(self, set_up: inputs.RunSetUp) -> OpenedRun:
        self._run = self._arena._call(OpenedRun, "POST", "run", NewRun(account=self._account, run=set_up))
        return self._run

    def why_refused(self, problem: str, language: str) -> str | None:
        return self._refusals[problem].get(language)

    def filed(self) -> list[Filed]:
        return list(self._arena._all(Page[Filed], f"run/{self._run.id}/job", {}))

    def file(self, new: inputs.NewSubmission) -> None:
        (receipt,) = self._arena.submit_many([new], self._account)
        if receipt.error:
            raise error_of(receipt.error)

    @contextmanager
    def judging(self) -> Iterator[Callable[[], None]]:
        yield lambda: time.sleep(STEP_SECONDS)

    def finish(self) -> None:
        ids = [each.submission for each in self.filed()]
        with progress_bar("Judging", len(ids)) as show:
            self._arena.wait_for_all(ids, show=show)
