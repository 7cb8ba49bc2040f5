"""Storing Dynamic Points in the site's participations, from which it draws the scoreboard and rates."""

import datetime
from collections.abc import Collection
from typing import Any

from django.db import transaction
from judge import models as site

from codearena_dmoj.common.digests import digest
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.hosts.site.contests.attempts import attempts_among, field_of, submissions_in
from scoring.contest import Card, ContestScores, total
from scoring.points import Attempt
from scoring.ranks import DIGITS

FORMAT = "codearena"
DISQUALIFIED_SCORE = -9999  # the site's own


def scores_of(contest: site.Contest, outsiders: Collection[int]) -> ContestScores:
    """Of the field, and of these participations if they join it."""
    field = list(field_of(contest).values_list("id", flat=True))
    attempts = attempts_among(submissions_in(contest).filter(contest__participation__in=[*field, *outsiders]))
    points = dict(contest.contest_problems.values_list("id", "points"))
    return ContestScores(points, attempts, field, arena_settings().rules)


def take_turn(contest: site.Contest) -> None:
    """Until the transaction ends. The bridge has a thread for each judge."""
    list(site.Contest.objects.filter(pk=contest.pk).select_for_update().values_list("id"))


def terms_of(contest: site.Contest) -> str:
    """All that scores depend on, besides the participants."""
    points = list(contest.contest_problems.order_by("id").values_list("id", "points"))
    return repr((points, contest.points_precision, arena_settings().rules))


def is_counted_in(contest: site.Contest, participation_id: int) -> bool:
    """Whether the stored scores know all that it did. To rescore, the site asks for each one in turn."""
    stored = contest.users.get(pk=participation_id)
    attempts = attempts_among(submissions_in(contest).filter(contest__participation=stored))
    return (stored.format_data or {}).get("basis") == _basis(stored, attempts, terms_of(contest))


def _basis(participation: site.ContestParticipation, attempts: list[Attempt], terms: str) -> str:
    return digest(participation.virtual, participation.is_disqualified, attempts, terms)[:16]


@transaction.atomic
def rescore(contest: site.Contest, outsiders: Collection[int]) -> None:
    """The field, and these other participations. It writes only what has changed."""
    take_turn(contest)
    terms, scores = terms_of(contest), scores_of(contest, outsiders)
    of_field = scores.of_field()
    dates = dict(submissions_in(contest).values_list("id", "date"))
    scored, changed = contest.users.filter(id__in=[*of_field, *outsiders]), []
    for participation in scored:
        cards = of_field if participation.pk in of_field else scores.joined_by(participation.pk)
        points = total(cards[participation.pk], contest.points_precision)
        data = _cells(cards[participation.pk], participation.start, dates)
        data["basis"] = _basis(participation, scores.attempts_of(participation.pk), terms)
        if participation.is_disqualified:
            points = DISQUALIFIED_SCORE
        elif cards is not of_field:
            data["rank"] = 1 + sum(total(card, contest.points_precision) > points for card in cards.values())
        if (participation.score, participation.format_data) != (points, data):
            participation.score, participation.format_data = points, data
            changed.append(participation)
    site.ContestParticipation.objects.bulk_update(changed, ["score", "format_data"], 100)
    # Another format may have left them. No time breaks a tie, since a model always answers first.
    scored.exclude(cumtime=0, tiebreaker=0).update(cumtime=0, tiebreaker=0)


def _cells(card: Card, start: datetime.datetime, dates: dict[int, datetime.datetime]) -> dict[str, Any]:
    """With `points` and `time`, the site's default format can show them too."""
    return {
        str(problem): {
            "points": round(score.challenge + score.efficiency, DIGITS),
            "challenge": round(score.challenge, DIGITS),
            "efficiency": round(score.efficiency, DIGITS),
            "solved": score.attempt.is_solved,
            "time": (dates.get(score.attempt.order, start) - start).total_seconds(),
        }
        for problem, score in card.items()
    }
