"""Ranking problems that the site already has."""

from collections.abc import Sequence

from django.db import transaction
from judge import models as site

from codearena_dmoj.board.changes import mark_origins_changed
from codearena_dmoj.board.scores import rescore_changed
from codearena_dmoj.errors import Conflict, NotFound
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.lookup import dataset_named


def enrol(codes: Sequence[str], dataset: str) -> int:
    """All public problems, if no code is given. Says how many were new to the arena."""
    dataset = dataset_named(dataset, is_enrolled=True)
    wanted = _site_problems(codes) if codes else site.Problem.get_public_problems()
    known = set(StoredProblem.objects.values_list("site_id", flat=True))
    new = [_enrolled(theirs, dataset) for theirs in wanted if theirs.pk not in known]
    with transaction.atomic():
        StoredProblem.objects.bulk_create(new, 200)
        mark_origins_changed(problem.origin for problem in new)
    rescore_changed()  # this copies the statements and the past submissions
    return len(new)


def remove(codes: Sequence[str]) -> int:
    """All enrolled problems, if no code is given."""
    problems = StoredProblem.objects.filter(is_enrolled=True)
    if codes:
        ids = [theirs.pk for theirs in _site_problems(codes)]
        if imported := StoredProblem.objects.filter(site_id__in=ids, is_enrolled=False).first():
            raise Conflict(f"{imported.code} was imported, not enrolled. Delete it in the site's admin.")
        problems = problems.filter(site_id__in=ids)
    return problems.delete()[1].get(StoredProblem._meta.label, 0)


def _site_problems(codes: Sequence[str]) -> list[site.Problem]:
    wanted = {code.strip().lower() for code in codes}
    found = list(site.Problem.objects.filter(code__in=wanted))
    if missing := wanted - {problem.code for problem in found}:
        raise NotFound(f"The site has no problem with the code {', '.join(sorted(missing))}.")
    return found


def _enrolled(theirs: site.Problem, dataset: str) -> StoredProblem:
    return StoredProblem(
        is_enrolled=True,
        site_id=theirs.pk,
        dataset=dataset,
        code=theirs.code,
        task_id=theirs.code,
        origin=f"site/{theirs.pk}",
        title=theirs.name,
        points=theirs.points,
        date=theirs.date.date() if theirs.date else None,
        tags=list(theirs.types.values_list("full_name", flat=True)),
    )
