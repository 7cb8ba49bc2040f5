"""A scope's attempts, or their lint findings, as columns."""

import json
from collections.abc import Callable
from functools import cache

import numpy as np
from django.db.models import QuerySet

from codearena_dmoj.analysis.grouping import grouped
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.ledgers import Kind, Phrase, mark_of
from codearena_dmoj.common.batches import batches
from codearena_dmoj.models import Change, Ledger, StoredProblem
from scoring.sheet import Labels, Mask

PROBLEMS_AT_ONCE = 200


class Records:
    """A problem's records lie together, in their ledger's order."""

    def __init__(self, column: Callable[[str], np.ndarray], phrases_at: Callable[[int], str]) -> None:
        self._column, self._phrases_at = cache(column), phrases_at

    def __getitem__(self, field: str) -> np.ndarray:
        return self._column(field)

    def where(self, is_kept: Mask) -> "Records":
        rows = np.flatnonzero(is_kept)
        return self if is_kept.all() else Records(lambda field: self[field][rows], self._phrases_at)

    def at(self, problems: QuerySet[StoredProblem]) -> "Records":
        return self.where(np.isin(self["problem"], list(problems.values_list("id", flat=True))))

    def phrases(self, field: str) -> tuple[Labels, list[Phrase]]:
        """Each record's place among the field's phrases, and those in order. No record may lack one."""
        groups = grouped(marks := self[field])
        wanted, known = marks[groups.rows].tolist(), dict[int, Phrase]()
        for mark, problem in zip(wanted, self["problem"][groups.rows].tolist(), strict=True):
            if mark not in known:
                known |= {mark_of(each): each for each in map(tuple, json.loads(self._phrases_at(problem)))}
        phrases = sorted(known[mark] for mark in wanted)
        places = {phrase: place for place, phrase in enumerate(phrases)}
        return np.array([places[known[mark]] for mark in wanted], int)[groups.of], phrases


def records_of(scope: Scope, kind: Kind) -> Records:
    """With those at held-out problems."""
    if scope.account:  # which may be unranked, and has few
        packed, phrases = kind.packed(kind.rows(scope.all_attempts()))
        return Records(_columns(kind, packed), lambda problem: phrases)
    ledgers = _current_ledgers(scope.all_problems(), kind)
    packed = b"".join([ledgers[problem][0] for problem in sorted(ledgers)])
    records = Records(_columns(kind, packed), lambda problem: ledgers[problem][1])
    language = scope.filters.language
    return records.where(records["language"] == mark_of((language,))) if language else records


def _current_ledgers(
    problems: QuerySet[StoredProblem], kind: Kind
) -> dict[int, tuple[bytes | memoryview, str]]:
    """A problem that waits to be rescored is read from its submissions, so nothing lags."""
    # Before the ledgers, which a rescoring in between can only make newer.
    behind = set(problems.filter(origin__in=Change.objects.values("origin")).values_list("id", flat=True))
    stored = Ledger.objects.filter(problem__in=problems, kind=kind.name)
    rows = [row for row in stored.values_list("problem", "records", "phrases") if row[0] not in behind]
    for ids in batches(behind, PROBLEMS_AT_ONCE):
        rows += kind.by_problem(ids)
    return {problem: (records, phrases) for problem, records, phrases in rows}


def _columns(kind: Kind, packed: bytes) -> Callable[[str], np.ndarray]:
    table = np.frombuffer(packed, [(name, f"<{code}") for name, code in kind.fields.items()])
    return lambda field: np.ascontiguousarray(table[field])
