"""Putting one problem into the arena, or a new version of it."""

import dataclasses
import fcntl
import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from codearena_dmoj.board.changes import mark_origins_changed
from codearena_dmoj.common.progress import warn
from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.core.host import current_host
from codearena_dmoj.core.locks import turn_among_machines
from codearena_dmoj.models import Draft, StoredProblem
from codearena_dmoj.problems.copies import fingerprints_of, store_fingerprints
from codearena_dmoj.wire.replies import ProblemVersion
from judge_executors.bundle import content_hash, tests_hash
from judge_executors.problem import Problem
from judge_executors.statements import full_statement

_has_turn = ContextVar("has_turn", default=False)
NONE_PASSES = "no reference solution passes its tests"
MAX_CODE_LENGTH = 20  # DMOJ's
LEETCODE_URL = re.compile(r"https?://(?:www\.)?leetcode(?:-cn)?\.(?:com|cn)/problems/([\w-]{1,150})")


@contextmanager
def editing_problems() -> Iterator[None]:
    """It may be nested."""
    if _has_turn.get():
        yield
        return
    with open(current_host().editing_lock(), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with turn_among_machines("problems"):
            outside = _has_turn.set(True)
            try:
                yield
            finally:
                _has_turn.reset(outside)


@editing_problems()
def store_problem(dataset: str, bundle: Problem, source_hash: str, **columns: Any) -> StoredProblem:
    """If the tests changed, its submissions are queued again."""
    host = current_host()
    problem = StoredProblem.objects.filter(dataset=dataset, task_id__iexact=bundle.task_id).first()
    if problem and problem.has_bundle and problem.source_hash != source_hash:
        bundle = _with_added_cases(bundle, problem)
    drafts = Draft.objects.filter(dataset__iexact=dataset, task_id__iexact=bundle.task_id)
    drafted = None if problem else drafts.values("code", "embargo_until").first()
    problem = problem or StoredProblem(
        dataset=dataset, **drafted or {"code": free_code(dataset, bundle.task_id)}
    )
    for name, value in columns.items():
        setattr(problem, name, value)
    hashes = {"source_hash": source_hash, "tests_hash": tests_hash(bundle)}
    changed = [name for name, value in hashes.items() if getattr(problem, name) != value]
    old_origin, has_new_tests = problem.origin, "tests_hash" in changed
    _hold_out(problem, bundle, has_new_tests)
    describe(problem, bundle)
    if has_new_tests:
        problem.reference_times_ms = []
    if problem.has_bundle and changed:
        # If we are stopped half way, the next import stores it again, whichever version that brings.
        StoredProblem.objects.filter(pk=problem.pk).update(**dict.fromkeys(changed, StoredProblem.UNFINISHED))
    digests = fingerprints_of(problem.statement, bundle)  # large cases may be in the archive that goes next
    host.publish(problem, bundle)
    with transaction.atomic():
        problem.source_hash, problem.tests_hash = hashes.values()
        problem.save()
        store_fingerprints(problem, digests)
        drafts.delete()
        if has_new_tests:
            host.rejudge(problem.submissions.all())
        mark_origins_changed(filter(None, [old_origin, problem.origin]))
    return problem


def _with_added_cases(bundle: Problem, problem: StoredProblem) -> Problem:
    """Cases that `testgen` or a curator added outlast a new import, unless that changes the other cases."""
    try:
        stored = current_host().read_bundle(problem.code)
    except ValueError:  # this import is to mend it
        return bundle
    if content_hash(stored) == problem.source_hash:
        return bundle
    is_alike = (stored.statement, stored.signature) == (bundle.statement, bundle.signature)
    if is_alike and stored.cases[: len(bundle.cases)] == bundle.cases:
        return dataclasses.replace(bundle, cases=stored.cases, workloads=bundle.workloads or stored.workloads)
    if lost := len({case for case in stored.all_cases if case.provenance} - set(bundle.all_cases)):
        warn(f"{problem} has changed, so its {lost:,} generated cases are dropped. `testgen` makes new ones.")
    return bundle


def _hold_out(problem: StoredProblem, bundle: Problem, has_new_tests: bool) -> None:
    """A curator's word lasts as long as the statement, and what `--verify` found as long as the tests."""
    problem.is_reviewed = True
    if problem.is_curated and problem.statement.split() == storable_text(full_statement(bundle)).split():
        return
    problem.is_curated = bundle.is_curated
    if has_new_tests or bundle.held_out or not problem.held_out.startswith(NONE_PASSES):
        problem.held_out = storable_text(bundle.held_out)


def as_curated(bundle: Problem, problem: StoredProblem) -> Problem:
    """With what a curator, or a site's admin, may have changed since the bundle was written."""
    return dataclasses.replace(
        bundle, held_out=problem.held_out, is_curated=problem.is_curated, points=problem.points
    )


def origin_of(code: str, url: str) -> str:
    leetcode = LEETCODE_URL.match(url)
    return f"leetcode/{leetcode[1].lower()}" if leetcode else code


def describe(problem: StoredProblem, bundle: Problem) -> None:
    problem.origin = origin_of(problem.code, bundle.url)
    problem.task_id = bundle.task_id
    problem.kind = bundle.kind
    title = bundle.title or f"{problem.dataset} {bundle.task_id}"
    problem.title = storable_text(title)[: StoredProblem.MAX_TITLE_LENGTH]
    problem.statement = storable_text(full_statement(bundle))
    problem.url = storable_text(bundle.url)
    problem.difficulty = storable_text(bundle.difficulty)[:40]
    problem.tags = [storable_text(tag) for tag in bundle.tags]
    problem.date = bundle.date
    problem.points = bundle.points
    problem.case_count = len(bundle.cases)
    problem.example_count = bundle.example_count
    problem.base_case_count = bundle.base_case_count
    problem.human_acceptance = bundle.human_acceptance


def free_code(dataset: str, task_id: str) -> str:
    """`apps4021` or `humaneval3`, where that fits and is free. Else its start, and a hash."""
    prefix, own = (re.sub("[^a-z0-9]", "", name.lower()) for name in (dataset, task_id))
    code = own if own.startswith(prefix) else prefix + own
    stem, digest = code[: MAX_CODE_LENGTH - 6], f"{dataset}/{task_id}"
    while not 0 < len(code) <= MAX_CODE_LENGTH or _is_taken(code):
        digest = hashlib.sha256(digest.encode()).hexdigest()
        code = stem + digest[:6]
    return code


def _is_taken(code: str) -> bool:
    is_ours = any(table.objects.filter(code=code).exists() for table in (StoredProblem, Draft))
    return is_ours or current_host().community.is_code_taken(code)


def is_a_curators_reason(held_out: str) -> bool:
    return bool(held_out) and not held_out.startswith(NONE_PASSES)


def versions_of(problems: QuerySet[StoredProblem]) -> Iterator[ProblemVersion]:
    copied = ("task_id", "source_hash", "kind", "title", "base_case_count")
    for row in problems.values("code", "statement", *copied).iterator(chunk_size=100):
        yield ProblemVersion(
            id=row["code"],
            statement_hash=statement_hash(row["statement"]),
            **{name: row[name] for name in copied},
        )


def statement_hash(statement: str) -> str:
    return hashlib.sha256(" ".join(storable_text(statement).split()).encode()).hexdigest()
