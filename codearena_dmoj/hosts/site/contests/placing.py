"""Where a model stands among a contest's people, and what the site's rating makes of that."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet
from judge import models as site
from judge import ratings

from codearena_dmoj.hosts.site.contests.attempts import users_of_models
from codearena_dmoj.hosts.site.contests.scores import FORMAT, scores_of
from scoring.contest import total

SortKey = tuple[float, float, float]  # the lowest is the best


@dataclass(frozen=True)
class Placing:
    key: str
    virtual: bool
    ended: bool
    score: float
    rank: int  # among the people and itself
    people: int
    # Neither is known before the end, nor if the contest has nobody to rate.
    performance: int | None = None
    first_rating: int | None = None

    def __str__(self) -> str:
        verb = "would have ranked" if self.virtual else "ranked" if self.ended else "ranks, so far,"
        people = "1 person" if self.people == 1 else f"{self.people} people"
        text = f"In {self.key} it scores {self.score:g}, and {verb} #{self.rank} against {people}."
        if self.performance is None:
            return text
        worth = f"On this site that performance is worth a rating of {self.performance}."
        return f"{text}\n{worth} A newcomer's first rating would be {self.first_rating}."


def placing_of(participation_id: int) -> Placing:
    # The bridge stores a verdict a moment before its points.
    for submission in site.Submission.objects.filter(contest__participation=participation_id, status="D"):
        submission.update_contest()
    own = site.ContestParticipation.objects.get(pk=participation_id)
    own.recompute_results()
    contest, keys = own.contest, _sort_keys(own)
    live = contest.users.filter(virtual=site.ContestParticipation.LIVE, id__in=list(keys)).exclude(
        user=own.user
    )
    people = live.filter(is_disqualified=False).exclude(user__user__in=users_of_models())
    ahead = sum(keys[pk] < keys[own.pk] for pk in people.values_list("id", flat=True))
    rating = _rating(own, live, keys) if contest.ended else ()
    score = -keys[own.pk][0]
    return Placing(contest.key, not own.live, contest.ended, score, ahead + 1, people.count(), *rating)


def _sort_keys(own: site.ContestParticipation) -> dict[int, SortKey]:
    """By participation, as they would be had this one been live."""
    rows = own.contest.users.values_list("id", "score", "cumtime", "tiebreaker")
    keys = {pk: (-score, cumtime, tiebreaker) for pk, score, cumtime, tiebreaker in rows}
    if own.contest.format_name == FORMAT:
        cards = scores_of(own.contest, [own.pk]).joined_by(own.pk)
        keys |= {pk: (-total(card, own.contest.points_precision), 0, 0) for pk, card in cards.items()}
    return keys


def _rating(
    own: site.ContestParticipation, rivals: QuerySet[site.ContestParticipation], keys: dict[int, SortKey]
) -> tuple[int, ...]:
    """As the site's `rate_contest` would rate a newcomer, from the ratings before the contest."""
    contest = own.contest
    rivals = rivals.exclude(user__in=contest.rate_exclude.all())
    if not contest.rate_all:
        rivals = rivals.exclude(submission=None)
    earlier = site.Rating.objects.filter(
        user__in=rivals.values("user"), contest__end_time__lt=contest.end_time
    )
    history = defaultdict(list)  # the latest first
    for rating in earlier.order_by("-contest__end_time"):
        history[rating.user_id].append(rating)
    rated = [own, *(each for each in rivals if _is_in_range(history[each.user_id], contest))]
    if len(rated) < 2:
        return ()
    rated.sort(key=lambda each: keys[each.pk])
    pasts = [history[each.user_id] for each in rated]
    new_ratings, _, performances = ratings.recalculate_ratings(
        list(ratings.tie_ranker(rated, key=lambda each: keys[each.pk])),
        [past[0].mean if past else ratings.MEAN_INIT for past in pasts],
        list(map(len, pasts)),
        [[rating.performance for rating in past] for past in pasts],
        *([contest.performance_ceiling] if hasattr(contest, "performance_ceiling") else []),  # not on forks
    )
    place = rated.index(own)
    return round(performances[place]), new_ratings[place]


def _is_in_range(past: list[site.Rating], contest: site.Contest) -> bool:
    rating = past[0].rating if past else ratings.RATING_INIT
    is_below = contest.rating_floor is not None and rating < contest.rating_floor
    return not is_below and (contest.rating_ceiling is None or rating <= contest.rating_ceiling)
