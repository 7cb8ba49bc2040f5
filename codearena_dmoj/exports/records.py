"""The arena's rows as the public may see them. `access.rules` decides what that is."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from codearena_dmoj.accounts import access
from codearena_dmoj.board.ranking import board_from_attempts
from codearena_dmoj.common.batches import batches
from codearena_dmoj.exports import tables
from codearena_dmoj.exports.bundle_rows import case_record, judging_of
from codearena_dmoj.exports.columns import Record, record_of
from codearena_dmoj.models import Account, Score, StoredProblem, Submission
from codearena_dmoj.problems.lookup import bundle_of
from scoring.ranks import rank
from scoring.rating import ratings

JOBS_AT_ONCE = 200
PROBLEMS_AT_ONCE = 50

EMBARGOED_PROBLEM = "hidden tests and reference solutions: the problem is under embargo"
CLOSED_ANSWERS = "hidden tests and reference solutions: no curator has opened them"
CLOSED_TESTS = "hidden tests: no curator has opened them"
NO_TESTS = "tests: they are a DMOJ site's own, or an earlier export withheld them"
EMBARGOED_JOB = "code, reply and output: the problem is under embargo"
PRIVATE_JOB = "code, reply and output: a DMOJ site keeps them private, or an earlier export withheld them"
CLOSED_OUTPUT = "output on each case: the problem's tests are not open"


class PublicRecords:
    """Of these visible problems. Memory grows with the size of the board, never with the jobs' texts."""

    def __init__(self, problems: QuerySet[StoredProblem]) -> None:
        self._problems = problems
        rows = problems.order_by("id").values_list("id", "code", "dataset", "task_id")
        self._names = {
            pk: dict(zip(("problem", "dataset", "task_id"), rest, strict=True)) for pk, *rest in rows
        }
        self._accounts = dict(Account.objects.values_list("id", "name"))
        self._unsealed = _ids(access.unsealed_problems())
        self._open_references = _ids(access.problems_with_open_references())
        self._open_tests = _ids(access.problems_with_open_tests())
        self.submissions = access.visible_submissions().filter(problem__in=problems)

    def problems(self) -> Iterator[tuple[Record, Iterable[Record]]]:
        """Each with its tests. The order matters: copies of one problem have the points of the first."""
        for ids in batches(self._names, PROBLEMS_AT_ONCE):
            yield from map(self._problem, StoredProblem.objects.filter(id__in=ids).order_by("id"))

    def _problem(self, problem: StoredProblem) -> tuple[Record, Iterable[Record]]:
        record = {"id": problem.code, "origin": problem.origin, **record_of(problem, tables.PROBLEM)}
        if not (bundle := bundle_of(problem)):
            return record | {"withheld": NO_TESTS}, []
        record["starter_code"] = bundle.starter_code
        if problem.pk in self._open_references:
            record["references"] = [dataclasses.asdict(reference) for reference in bundle.references]
        if problem.pk in self._open_tests:
            cases, record["judging"] = bundle.cases, judging_of(bundle, problem.statement)
        else:
            cases = bundle.cases[: problem.example_count]
            why = CLOSED_ANSWERS if problem.pk in self._unsealed else EMBARGOED_PROBLEM
            record["withheld"] = CLOSED_TESTS if "references" in record else why
        return record, (
            {
                "problem": problem.code,
                "number": n,
                "is_example": n <= problem.example_count,
                **case_record(case),
            }
            for n, case in enumerate(cases, 1)
        )

    def accounts(self) -> Iterator[Record]:
        """Only those that have a public submission."""
        accounts = Account.objects.filter(id__in=self.submissions.values("account")).order_by("id")
        return (record_of(account, tables.ACCOUNT) for account in accounts)

    def jobs(self) -> Iterator[Record]:
        for order, (submission, is_open) in enumerate(self._submissions(), 1):
            yield {"order": order, **self._job(submission, is_open)}

    def _submissions(self) -> Iterator[tuple[Submission, bool]]:
        # The order of `attempts.ORDER`, from an index. Pages, since MariaDB's driver buffers a whole result.
        key = "site_id" if Submission.objects.exclude(site_id=None).exists() else "id"
        listed, last = Submission.objects.order_by(key).values_list(key, "id"), -1
        is_counted = Exists(Score.objects.filter(submission=OuterRef("pk")))
        visible = (
            access.visible_submissions().select_related("transcript", "run").annotate(is_counted=is_counted)
        )
        while page := list(listed.filter(**{f"{key}__gt": last})[:JOBS_AT_ONCE]):
            last, ids = page[-1][0], [pk for _, pk in page]
            found = visible.in_bulk(ids)
            opened = _ids(access.open_solutions().filter(id__in=ids))
            for pk in ids:
                if pk in found and found[pk].problem_id in self._names:
                    yield found[pk], pk in opened

    def _job(self, submission: Any, is_open: bool) -> Record:
        record = {
            "id": submission.pk,
            "account": self._accounts[submission.account_id],
            "counted": submission.is_counted,
            "time_state": submission.time_state,
            **self._names[submission.problem_id],
            **record_of(submission, tables.RESULT + (tables.SOLUTION if is_open else [])),
        }
        if transcript := getattr(submission, "transcript", None):
            record |= record_of(transcript, tables.REPLY_FACTS + (tables.REPLY_TEXTS if is_open else []))
        if submission.run:
            record |= {"run": submission.run_id, **record_of(submission.run, tables.RUN)}

        case_columns = tables.CASE_RESULT
        if submission.growth:
            record["growth"] = submission.growth
        if is_open and submission.examples:
            record["examples"] = submission.examples
        if not is_open:
            record["withheld"] = PRIVATE_JOB if submission.problem_id in self._unsealed else EMBARGOED_JOB
        elif submission.problem_id in self._open_tests:
            record |= record_of(submission, tables.EVIDENCE)
            case_columns = case_columns + tables.CASE_OUTPUT
        else:
            record["withheld"] = CLOSED_OUTPUT
        shown = {column.name for column in case_columns}
        record["cases"] = [{name: case[name] for name in case.keys() & shown} for case in submission.cases]
        return record

    def ranking(self) -> Iterator[Record]:
        """From the attempts themselves, as the stored scores may be a moment behind them."""
        cells = board_from_attempts(self._problems).cells
        found = ratings(cells)
        return (dataclasses.asdict(row) | found[row.account]._asdict() for row in rank(cells.totals()))


def _ids(rows: QuerySet[Any]) -> set[int]:
    return set(rows.values_list("id", flat=True))
