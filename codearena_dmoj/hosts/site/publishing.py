"""Showing imported problems to the site's members, and hiding them again."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, When
from django.db.models.functions import Round
from django.utils import timezone
from judge import models as site

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.core.locks import lock_scores
from codearena_dmoj.errors import Conflict, NotFound, Refused
from codearena_dmoj.hosts.diagnosis import some_of
from codearena_dmoj.hosts.site.problems import LABEL, drop_unused_labels, group_while_private, our_label
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.storage import editing_problems

SETTLE_SECONDS = 1
# On VNOI's fork, a problem has just one.
ORGANISATIONS = "organizations" if hasattr(site.Problem, "organizations") else "organization"
TYPES = site.Problem.types.through


@dataclass(frozen=True)
class Terms:
    """What is None stays as it is."""

    points: float | None = None
    group: site.ProblemGroup | None = None
    organisations: Sequence[site.Organization] | None = None  # empty for everyone


@dataclass(frozen=True)
class Effect:
    problems: int
    private: int  # an admin made them so, and they stay
    held_out: int
    solvers: int
    audiences: list[str]
    points: list[str]
    groups: list[str]


def terms_of(
    problems: QuerySet[StoredProblem],
    points: float | None,
    group: str | None,
    organisations: Sequence[str],
    is_for_everyone: bool,
) -> Terms:
    """From what the operator typed. A data set's new problems get the terms that the rest of it has."""
    if points is not None and not (least := settings.DMOJ_PROBLEM_MIN_PROBLEM_POINTS) <= points < math.inf:
        raise Refused(f"--points must be a number of at least {least}.")
    shown = site.Problem.objects.filter(id__in=problems.values("site_id"), is_public=True)
    chosen = [_named(site.Organization, "organisation", name, "slug", "name") for name in organisations]
    if len(set(chosen)) > 1 and ORGANISATIONS == "organization":
        raise Refused("On this site, a problem can belong to only one organisation.")
    return Terms(
        _only(shown.values_list("points", flat=True)) if points is None else points,
        _named(site.ProblemGroup, "problem group", group, "name", "full_name")
        if group is not None
        else _only(site.ProblemGroup.objects.filter(problem__in=shown)),
        chosen if chosen or is_for_everyone else _shared_organisations(shown),
    )


def _only(values: QuerySet[Any]) -> Any:
    found = list(values.order_by().distinct()[:2])
    return found[0] if len(found) == 1 else None


def _shared_organisations(shown: QuerySet[Any]) -> list[site.Organization] | None:
    """None if they are all for everyone."""
    limited = shown.filter(is_organization_private=True)
    if not (ids := list(limited.values_list(ORGANISATIONS, flat=True))):  # once for each problem
        return None
    if None in ids or len(ids) != len(set(ids)) * shown.count():
        raise Conflict("Its problems are for different organisations. Give --organisation or --everyone.")
    return list(site.Organization.objects.filter(id__in=set(ids)))


def _named(table: Any, noun: str, name: str, key: str, label: str) -> Any:
    name = storable_text(name).strip()
    found = table.objects.filter(**{key: name}) or table.objects.filter(**{label: name})
    if len(found) > 1:
        raise Conflict(f'More than one {noun} goes by "{name}". Give its {key} or its {label} instead.')
    if not found:
        known = some_of(list(table.objects.order_by(key).values_list(key, flat=True))) or "none"
        raise NotFound(f'The site has no {noun} "{name}". It has: {known}.')
    return found[0]


def publish(problems: QuerySet[StoredProblem], terms: Terms, is_dry_run: bool = False) -> Effect:
    def change(ours: QuerySet[StoredProblem], theirs: QuerySet[Any]) -> None:
        new = theirs.filter(is_public=False)
        if new_ids := list(new.values_list("id", flat=True)):
            kind = our_label(site.ProblemType)
            rows = [TYPES(problem_id=pk, problemtype=kind) for pk in new_ids]
            TYPES.objects.bulk_create(rows, 500, ignore_conflicts=True)
            new.update(is_public=True, date=timezone.now(), group=terms.group or our_label(site.ProblemGroup))
        if terms.group:
            theirs.update(group=terms.group)
        if terms.organisations is not None:
            _limit(theirs, terms.organisations)
        if terms.points is not None:
            _set_points(ours, theirs, terms.points)
        ours.update(is_unpublished=False)
        limited = theirs.filter(is_organization_private=True)
        ours.filter(site_id__in=limited.values("id")).update(is_unpublished=True)

    return _apply(problems, change, is_dry_run)


def withdraw(problems: QuerySet[StoredProblem], is_dry_run: bool = False) -> Effect:
    """They are then as an import leaves them."""

    def change(ours: QuerySet[StoredProblem], theirs: QuerySet[Any]) -> None:
        theirs.update(is_public=False, date=None, group=group_while_private())
        TYPES.objects.filter(problem__in=theirs, problemtype__name=LABEL).delete()
        _limit(theirs, [])
        _set_points(ours, theirs, settings.DMOJ_PROBLEM_MIN_PROBLEM_POINTS)
        ours.update(is_unpublished=True)

    return _apply(problems, change, is_dry_run)


@editing_problems()
def _apply(
    problems: QuerySet[StoredProblem],
    change: Callable[[QuerySet[StoredProblem], QuerySet[Any]], None],
    is_dry_run: bool,
) -> Effect:
    if problems.filter(is_enrolled=True).exists():
        raise Conflict("These are the site's own problems. Its admin decides who sees them.")
    shown = site.Problem.objects.filter(is_public=True).values("id")
    ids = list(
        problems.filter(Q(is_unpublished=True) | Q(site_id__in=shown)).values_list("site_id", flat=True)
    )
    if not ids:
        raise Conflict("An admin has made all of its problems private. Change that in the site's admin.")
    ours, theirs = StoredProblem.objects.filter(site_id__in=ids), site.Problem.objects.filter(id__in=ids)
    submissions = site.Submission.objects.filter(problem__in=ids)
    scorers = site.Profile.objects.filter(id__in=submissions.filter(case_points__gt=0).values("user"))

    @transaction.atomic
    def attempt() -> Effect:
        lock_scores()  # or a rescoring could take what it has just read for an admin's edit
        change(ours, theirs)
        drop_unused_labels()
        mark_changed(ours)
        effect = _effect(problems, ours, theirs, scorers)
        transaction.set_rollback(is_dry_run)
        return effect

    is_being_judged = submissions.filter(status__in=site.Submission.IN_PROGRESS_GRADING_STATUS).exists()
    effect = attempt()
    if is_dry_run:
        return effect
    if is_being_judged:  # after each verdict, the bridge writes back the whole row as it read it
        time.sleep(SETTLE_SECONDS)
        attempt()
    for profile in scorers:
        profile.calculate_points()
    refresh(ours)
    return effect


def _limit(theirs: QuerySet[Any], organisations: Sequence[site.Organization]) -> None:
    if ORGANISATIONS == "organization":
        theirs.update(organization=next(iter(organisations), None))
    else:
        links, ids = site.Problem.organizations.through, theirs.values_list("id", flat=True)
        links.objects.filter(problem__in=theirs).delete()
        rows = [links(problem_id=pk, organization=each) for pk in ids for each in set(organisations)]
        links.objects.bulk_create(rows, 500)
    theirs.update(is_organization_private=bool(organisations))


def _set_points(ours: QuerySet[StoredProblem], theirs: QuerySet[Any], points: float) -> None:
    """The site's task for this takes one problem at a time, and needs its Celery."""
    changed = list(theirs.exclude(points=points).values_list("id", flat=True))
    partial = list(theirs.filter(partial=True).values_list("id", flat=True))
    earned = Case(
        When(case_points__gte=F("case_total"), then=float(points)),
        When(problem__in=partial, then=Round(F("case_points") / F("case_total") * points, 3)),
        default=0.0,
    )
    site.Submission.objects.filter(problem__in=changed, case_total__gt=0).exclude(points=None).update(
        points=earned
    )
    theirs.update(points=points)
    ours.update(site_points=points)


def _effect(
    problems: QuerySet[StoredProblem],
    ours: QuerySet[StoredProblem],
    theirs: QuerySet[Any],
    scorers: QuerySet[Any],
) -> Effect:
    def distinct(column: str, **lookups: bool) -> list[Any]:
        return sorted(set(theirs.filter(**lookups).values_list(column, flat=True)) - {None})

    everyone = ["everyone"] if theirs.filter(is_organization_private=False).exists() else []
    return Effect(
        problems=ours.count(),
        private=problems.count() - ours.count(),
        held_out=ours.exclude(held_out="").count(),
        solvers=scorers.filter(is_unlisted=False).count(),
        audiences=everyone + distinct(f"{ORGANISATIONS}__name", is_organization_private=True),
        points=[f"{points:g}" for points in distinct("points")],
        groups=distinct("group__full_name"),
    )
