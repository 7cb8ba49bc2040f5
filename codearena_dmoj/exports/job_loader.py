"""Rows of `jobs` into submissions, replies and runs, with the results that they came with."""

import datetime
from collections.abc import Callable, Iterable

from django.db.models import Max

from codearena_dmoj.common.batches import batches
from codearena_dmoj.exports import tables
from codearena_dmoj.exports.columns import Record, fields_in
from codearena_dmoj.models import Run, Submission, Transcript
from codearena_dmoj.models.old_runs import sort_into_runs
from codearena_dmoj.submissions.run_names import free_name
from judge_executors.results import Verdict
from problem_importers import InputError

JOBS_AT_ONCE = 200
REPLY = tables.REPLY_FACTS + tables.REPLY_TEXTS
SUBMISSION = tables.RESULT + tables.SOLUTION + tables.EVIDENCE


class JobLoader:
    """Ids rise in the order of the rows, which keeps the order of acceptance."""

    def __init__(self, problems: dict[str, tuple[int, str]], accounts: dict[str, int]) -> None:
        self._problems = problems
        self._accounts = accounts
        self._runs: dict[tuple[int, int], Run] = {}
        self._last_old_id = Submission.objects.aggregate(last=Max("id"))["last"] or 0
        self.added = self.known = 0
        self.changed_origins: set[str] = set()

    def load(self, rows: Iterable[tuple[str, Record]], show: Callable[[int], None]) -> None:
        unsaved = ((record, self._submission(place, record)) for place, record in rows)
        for pairs in batches(unsaved, JOBS_AT_ONCE):
            known = self._known([submission.created_at for _, submission in pairs])
            new = [(r, s) for r, s in pairs if (s.account_id, s.problem_id, s.created_at) not in known]
            for record, submission in new:
                submission.run = self._run(record, submission.account_id) if "run" in record else None
            Submission.objects.bulk_create(submission for _, submission in new)
            Transcript.objects.bulk_create(
                Transcript(submission=submission, **fields_in(record, REPLY))
                for record, submission in new
                if "sample" in record
            )
            self.changed_origins.update(self._problems[record["problem"]][1] for record, _ in new)
            self.added += len(new)
            self.known += len(pairs) - len(new)
            show(self.added + self.known)

    def sort_into_runs(self) -> None:
        """For an export of release 0.1, which kept none for files."""
        sort_into_runs(Submission.objects.filter(pk__gt=self._last_old_id), Run)

    def _submission(self, place: str, record: Record) -> Submission:
        for name, listed in (("account", self._accounts), ("problem", self._problems)):
            if record[name] not in listed:
                raise InputError(f'{place}: the export has no {name} "{record[name][:200]}".')
        verdict, is_solved = record.get("verdict"), record.get("is_solved")
        if (verdict is None) != (is_solved is None) or (is_solved and verdict != Verdict.AC):
            raise InputError(f'{place}: "is_solved" contradicts the verdict.')
        return Submission(
            account_id=self._accounts[record["account"]],
            problem_id=self._problems[record["problem"]][0],
            is_withheld="source" not in record,
            cases=record.get("cases", []),
            growth=record.get("growth"),
            examples=record.get("examples", []),
            **fields_in(record, SUBMISSION),
        )

    def _known(self, moments: list[datetime.datetime]) -> set[tuple[int, int, datetime.datetime]]:
        """Ids differ between arenas, but who sent what problem in which microsecond does not."""
        rows = Submission.objects.filter(created_at__in=moments)
        found = rows.values_list("id", "account", "problem", "created_at")
        return {
            (account, problem, moment) for pk, account, problem, moment in found if pk <= self._last_old_id
        }

    def _run(self, record: Record, account_id: int) -> Run:
        """It gets no key, so that no `run` command here takes it for its own."""
        name = account_id, record["run"]
        if name not in self._runs:
            run = Run(account_id=account_id, **fields_in(record, tables.RUN))
            earlier = Run.objects.filter(
                account=account_id, created_at=run.created_at, model=run.model
            ).first()
            if not earlier:
                run.name = free_name(run.account, run.name)
                run.save()
            self._runs[name] = earlier or run
        return self._runs[name]
