"""A problem's judged attempts and their lint findings, packed so that a report reads one row a problem.

Each rescoring of a problem writes its ledgers anew. Judging should not have to load NumPy, which reads them.
"""

import json
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Count, QuerySet

from codearena_dmoj.board.attempts import attempts
from codearena_dmoj.models import Ledger, StoredLintFinding, Submission

Phrase = tuple[str, ...]  # texts that belong together. A record holds its mark, and the ledger the texts
Record = tuple[Any, ...]
NONE = -1  # for a number or a phrase that is missing


@lru_cache(4096)
def mark_of(phrase: Phrase) -> int:
    """The same in every ledger, so that ledgers can be joined as they are."""
    return int.from_bytes(blake2b(json.dumps(phrase).encode(), digest_size=8).digest(), "little") >> 1


class _Marks(dict[Phrase, int]):
    """Notes the phrases for which it is asked."""

    def __missing__(self, phrase: Phrase) -> int:
        return self.setdefault(phrase, mark_of(phrase))


@dataclass(frozen=True)
class Kind:
    name: str
    fields: dict[str, str]  # with types that `struct` and NumPy both know. Changing them takes a migration
    rows: Callable[[QuerySet[Submission]], Iterable[Record]]  # each begins with its problem
    record: Callable[[Record, _Marks], Record]

    def packed(self, rows: Iterable[Record]) -> tuple[bytes, str]:
        """The records, sorted by their fields, and their phrases."""
        pack, marks = struct.Struct("<" + "".join(self.fields.values())).pack, _Marks()
        records = sorted([self.record(row, marks) for row in rows])
        return b"".join([pack(*record) for record in records]), json.dumps(list(marks))

    def by_problem(self, problem_ids: Sequence[int]) -> Iterator[tuple[int, bytes, str]]:
        """What their ledgers should hold now. A problem with no record has none."""
        judged = attempts().filter(problem__in=problem_ids, is_solved__isnull=False)
        for problem, rows in groupby(sorted(self.rows(judged), key=itemgetter(0)), itemgetter(0)):
            yield problem, *self.packed(rows)


def _attempt_rows(submissions: QuerySet[Submission]) -> Iterable[Record]:
    return submissions.values_list(
        *("problem", "account", "language", "run", "id", "is_solved", "passed_in_a_row"),
        *("failure", "exception", "failure_message", "is_withheld"),
        *("analysis__linter", "analysis__finding_count"),
    )


def _attempt(row: Record, marks: _Marks) -> Record:
    problem, account, language, run, pk, is_solved, in_a_row, *rest = row
    failure, exception, message, is_withheld, linter, findings = rest
    return (
        *(problem, account, marks[(language,)], run or 0, pk, is_solved, in_a_row or 0),
        marks[failure, exception] if failure else NONE,
        marks[message, failure] if message and not is_withheld else NONE,
        NONE if linter is None else marks[(linter,)],
        NONE if findings is None else findings,
    )


def _finding_rows(submissions: QuerySet[Submission]) -> Iterable[Record]:
    findings = StoredLintFinding.objects.filter(analysis__in=submissions.values("pk"))
    of_attempt = (f"analysis__submission__{name}" for name in ("problem", "language", "is_solved"))
    return findings.values_list(*of_attempt, "rule", "severity", "analysis").annotate(Count("pk"))


def _finding(row: Record, marks: _Marks) -> Record:
    problem, language, is_solved, rule, severity, _, count = row
    return problem, marks[(language,)], bool(is_solved), marks[rule, severity], count


ATTEMPTS = Kind(
    "attempts",
    {
        **{"problem": "q", "account": "q", "language": "q", "run": "q", "id": "q"},
        **{"is_solved": "?", "passed_in_a_row": "I"},
        **{"failure": "q", "message": "q", "linter": "q", "findings": "i"},
    },
    _attempt_rows,
    _attempt,
)
# A record for each rule that an attempt breaks.
FINDINGS = Kind(
    "findings",
    {"problem": "q", "language": "q", "is_solved": "?", "rule": "q", "count": "I"},
    _finding_rows,
    _finding,
)


def store_ledgers(problem_ids: Sequence[int]) -> None:
    Ledger.objects.filter(problem__in=problem_ids).delete()
    ledgers = (
        Ledger(problem_id=problem, kind=kind.name, records=records, phrases=phrases)
        for kind in (ATTEMPTS, FINDINGS)
        for problem, records, phrases in kind.by_problem(problem_ids)
    )
    Ledger.objects.bulk_create(ledgers, 100)
