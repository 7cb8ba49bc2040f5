"""What a curator does to one problem at a time."""

import dataclasses
import datetime
import json
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify
from pydantic import TypeAdapter

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import Conflict, Refused
from codearena_dmoj.models import Account, Draft, StoredProblem
from codearena_dmoj.problems.lookup import bundle_of, dataset_named, required_bundle, visible_problems
from codearena_dmoj.problems.storage import (
    as_curated,
    describe,
    editing_problems,
    free_code,
    statement_hash,
    store_problem,
)
from codearena_dmoj.wire.inputs import NewProblem
from judge_executors.bundle import content_hash, tests_hash
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Case, Problem
from judge_executors.statements import full_statement
from judge_executors.validation import validate_problem


def add_problem(new: NewProblem, curator: Account) -> tuple[StoredProblem, Problem | None]:
    """With no cases, a new problem is a draft, and an existing one keeps those that it has."""
    fields = {name: value for name, value in new if name not in ("dataset", "embargo_until", "update")}
    fields["task_id"] = (new.task_id or slugify(new.title, allow_unicode=True)[:128]).strip()
    bundle, dataset = Problem(**fields), dataset_named(new.dataset)
    _check(bundle)
    columns = new.model_dump(include={"embargo_until"}, exclude_unset=True)
    with editing_problems():
        old = _replaced(dataset, bundle, curator, new.update)
        if not bundle.cases:
            if not (old and (stored := bundle_of(old))):
                return save_draft(dataset, bundle, new.embargo_until)
            bundle = dataclasses.replace(bundle, cases=stored.cases, workloads=stored.workloads)
        problem = _store(dataset, bundle, content_hash(bundle), **columns)
        if not old:
            current_host().community.announce(problem)
    return problem, bundle_of(problem)


def add_bundle(
    dataset: str, bundle: Problem, curator: Account, update: bool, source_hash: str | None, **columns: Any
) -> StoredProblem:
    dataset, source_hash = dataset_named(dataset), source_hash or content_hash(bundle)
    _check_name(bundle.task_id)
    with editing_problems():
        old = _replaced(dataset, bundle, curator, update)
        # Generated tests come with the hash of their source, so that importing it again keeps them.
        has_generated = bundle.checker.evidence or any(case.provenance for case in bundle.all_cases)
        if (
            old
            and old.source_hash == source_hash
            and (not has_generated or old.tests_hash == tests_hash(bundle))
        ):
            return old
        return _store(dataset, bundle, source_hash, **columns)


def add_cases(code: str, cases: Sequence[Case]) -> tuple[StoredProblem, Problem]:
    with editing_problems():
        problem, bundle = draft_named(code) or _stored(code)
        _check_cases(bundle, cases)
        by_input = {case.input: case for case in bundle.cases}
        for number, case in enumerate(cases, 1):
            if by_input.setdefault(case.input, case).output != case.output:
                raise Conflict(f"Case {number} has the input of an earlier case, with another output.")
        known = {case.input for case in bundle.cases}
        if new := tuple(case for given, case in by_input.items() if given not in known):
            bundle = as_curated(dataclasses.replace(bundle, cases=bundle.cases + new), problem)
            was_draft = not problem.pk
            # The old hash stays, so that importing the same file again does not drop these.
            problem = _store(problem.dataset, bundle, problem.source_hash or content_hash(bundle))
            if was_draft:
                current_host().community.announce(problem)
    return problem, bundle


@transaction.atomic
def change_problems(problems: QuerySet[StoredProblem], **columns: Any) -> int:
    mark_changed(problems)
    if "held_out" in columns:
        columns.setdefault("is_curated", True)
    return problems.update(**columns) if columns else 0


def _stored(code: str) -> tuple[StoredProblem, Problem]:
    problem = StoredProblem.objects.get(code=code)
    return problem, required_bundle(problem)


def _replaced(dataset: str, bundle: Problem, curator: Account, update: bool) -> StoredProblem | None:
    old = StoredProblem.objects.filter(dataset=dataset, task_id__iexact=bundle.task_id).first()
    if not old or not old.source_hash:  # the latter was stopped half way
        return None
    if not visible_problems(curator).filter(pk=old.pk).exists():
        raise Conflict(f'"{dataset}" has a problem with the id "{bundle.task_id}" that you may not see.')
    if statement_hash(old.statement) != statement_hash(full_statement(bundle)) and not update:
        raise Conflict(
            f'The data set "{dataset}" already has another problem with the id "{bundle.task_id}". '
            'Choose another "dataset", or replace it with "update".'
        )
    return old


def _store(dataset: str, bundle: Problem, source_hash: str, **columns: Any) -> StoredProblem:
    from problem_importers.review import reviewed  # its rules are slow to load, and judging needs none

    try:
        return store_problem(dataset, reviewed(bundle), source_hash, **columns)
    except ValueError as error:  # from writing the bundle
        raise Refused(f"The problem cannot be stored: {error}.") from None


def _check(bundle: Problem) -> None:
    _check_name(bundle.task_id)
    _check_cases(bundle, bundle.cases)
    for reference in bundle.references:
        if reference.language not in LANGUAGES:
            raise Refused(f"A reference's language must be one of: {', '.join(LANGUAGES)}.")
    try:
        validate_problem(dataclasses.replace(bundle, cases=bundle.cases or (Case(""),)))  # a draft has none
    except ValueError as error:
        raise Refused(f"The problem cannot be stored: {error}.") from None


def _check_name(task_id: str) -> None:
    if not task_id or not task_id.isprintable():
        raise Refused('A problem needs a printable "task_id", or a "title" to make one from.')


def _check_cases(bundle: Problem, cases: Sequence[Case]) -> None:
    if cases and bundle.kind == "task":
        raise Conflict("A task's cases are its pytest tests. Upload it again as a bundle.")
    if bundle.kind != "function":
        return
    for number, case in enumerate(cases, 1):
        try:
            arguments, *_ = (json.loads(text, parse_int=str) for text in (case.input, case.output))
        except (ValueError, RecursionError):
            arguments = None
        if not isinstance(arguments, list) or "\n" in case.input.strip():
            raise Refused(
                f"Case {number}: give the list of arguments, and the answer, as one line of JSON each."
            )


def save_draft(
    dataset: str, bundle: Problem, embargo_until: datetime.date | None
) -> tuple[StoredProblem, Problem]:
    draft = Draft.objects.filter(dataset__iexact=dataset, task_id__iexact=bundle.task_id).first()
    draft = draft or Draft(code=free_code(dataset, bundle.task_id), dataset=dataset, task_id=bundle.task_id)
    draft.embargo_until, draft.definition = embargo_until, TypeAdapter(Problem).dump_json(bundle).decode()
    draft.save()
    return _opened(draft)


def draft_named(code: str) -> tuple[StoredProblem, Problem] | None:
    """The problem is unsaved."""
    draft = Draft.objects.filter(code=storable_text(code)).first()
    return _opened(draft) if draft else None


def _opened(draft: Draft) -> tuple[StoredProblem, Problem]:
    problem = StoredProblem(code=draft.code, dataset=draft.dataset, embargo_until=draft.embargo_until)
    bundle = TypeAdapter(Problem).validate_json(draft.definition)
    describe(problem, bundle)
    return problem, bundle
