"""A contest's scores for the arena's ranking, for those whom the site shows its scoreboard."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils import timezone
from judge import models as site

from codearena_dmoj.core.host import ContestResults
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import Forbidden, NotFound
from codearena_dmoj.hosts.site.contests.attempts import attempts_among, field_of, submissions_in
from codearena_dmoj.hosts.site.people import name_of
from codearena_dmoj.models import Account, StoredProblem
from judge_executors.languages import board_name_of_site_key
from scoring.contest import ContestScores


def open_contests(viewer: Account | None) -> dict[str, str]:
    user = _user_of(viewer)
    begun = site.Contest.get_visible_contests(user).filter(start_time__lte=timezone.now(), user_count__gt=0)
    return {each.key: each.name for each in begun.order_by("-start_time") if _shows_scoreboard(each, user)}


def results(
    key: str, viewer: Account | None, problems: QuerySet[StoredProblem] | None, language: str | None
) -> ContestResults:
    contest, user = site.Contest.objects.filter(key=key).first(), _user_of(viewer)
    if not contest or not contest.is_accessible_by(user):
        raise NotFound(f'There is no contest "{key}".')
    if not _shows_scoreboard(contest, user):
        raise Forbidden(f"The scoreboard of {contest.key} is hidden.")
    wanted = contest.contest_problems.all()
    if problems is not None:
        wanted = wanted.filter(problem__in=problems.values("site_id"))
    points = dict(wanted.values_list("id", "points"))
    users = {each.pk: each.user.user for each in field_of(contest).select_related("user__user")}
    submissions = submissions_in(contest).filter(contest__participation__in=list(users))
    if language:
        keys = site.Language.objects.values_list("key", flat=True)
        submissions = submissions.filter(
            language__key__in=[each for each in keys if board_name_of_site_key(each) == language]
        )
    cards = ContestScores(points, attempts_among(submissions), users, arena_settings().rules).of_field()
    # Someone who has tried only the site's own problems may have no account.
    names = dict(Account.objects.filter(user__in=users.values()).values_list("user", "name"))
    named = {names.get(users[pk].pk) or name_of(users[pk]): card for pk, card in cards.items() if card}
    return ContestResults(named, len(points))


def _user_of(viewer: Account | None) -> Any:
    return viewer.user if viewer else AnonymousUser()


def _shows_scoreboard(contest: site.Contest, user: Any) -> bool:
    if getattr(contest, "frozen_last_minutes", 0):  # VNOI's fork can freeze it, and we cannot
        return contest.is_editable_by(user)
    return contest.can_see_full_scoreboard(user)
