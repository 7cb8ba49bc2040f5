"""What the site keeps private."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import F, Q
from django.utils import timezone
from judge import models as site

from codearena_dmoj.core.audience import is_for_the_operator
from codearena_dmoj.models import Account, Role

SITE_WIDE_MODES = {"all": "A", "all-solved": "S", "only-own": "O"}
NOTHING = Q(pk__in=[])


def unpublished_for(viewer: Account | None) -> Q:
    """The accounts that the operator made may work on them, unless a contest is to pose them."""
    if viewer.has_role(Role.CURATOR) if viewer else is_for_the_operator():
        return Q(is_unpublished=True)
    if not viewer or viewer.is_site_member:
        return NOTHING
    contested = site.ContestProblem.objects.filter(contest__end_time__gte=timezone.now())
    return Q(is_unpublished=True) & ~Q(site_id__in=contested.values("problem"))


def shared_answers(user: User | None) -> Q:
    """The site gives a problem's files only to those who may edit it."""
    return Q(site_id__in=site.Problem.get_editable_problems(user).values("id")) if user else NOTHING


def shared_code(user: User | None) -> Q:
    """The site's `Submission.can_see_detail` as a query, less contest staff."""
    if not user:
        return NOTHING
    if user.has_perm("judge.view_all_submission"):
        return Q(pk__isnull=False)
    accepted = site.Submission.objects.filter(user__user=user, result="AC", case_points__gte=F("case_total"))
    if hasattr(site.Submission, "is_archived"):
        accepted = accepted.filter(is_archived=False)
    shared = site.Problem.objects.filter(
        _has_mode("A")
        | (_has_mode("S") & Q(id__in=accepted.values("problem")))
        | (_has_mode("O") & Q(testers__user=user))
        | Q(id__in=site.Problem.get_editable_problems(user).values("id"))
    )
    return Q(site_id__in=shared.values("id"))


def is_staff_of(user: Any, problem: site.Problem) -> bool:
    return user.is_authenticated and (
        user.has_perm("judge.view_all_submission")
        or problem.is_editable_by(user)
        or user.profile.id in {*problem.editor_ids, *problem.tester_ids}
    )


def is_staff_of_contest(user: Any, contest: site.Contest | None) -> bool:
    if not contest:
        return False
    # Some forks of the site have no list of those who may see a contest's submissions.
    viewers = getattr(contest, "view_contest_submissions", site.Profile.objects.none())
    return user.profile.id in {
        *contest.editor_ids,
        *contest.tester_ids,
        *viewers.values_list("id", flat=True),
    }


def _has_mode(mode: str) -> Q:
    is_site_wide = SITE_WIDE_MODES[settings.DMOJ_SUBMISSION_SOURCE_VISIBILITY] == mode
    return Q(submission_source_visibility_mode__in=[mode, "F"] if is_site_wide else [mode])
