"""A model in a contest. The site has no function for joining or submitting, so this repeats its rules."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from judge import models as site

from codearena_dmoj.core.locks import lock_accounts
from codearena_dmoj.errors import Conflict, Forbidden
from codearena_dmoj.hosts.site.contests.scores import take_turn
from codearena_dmoj.models import Account, Run

LIVE = site.ContestParticipation.LIVE


def refuse_if_banned(account: Account, contest: site.Contest) -> None:
    if contest.banned_users.filter(user=account.user_id).exists():
        raise Forbidden(f'"{account.name}" is banned from the contest {contest.key}, or was disqualified.')


@transaction.atomic
def enter(run: Run, contest: site.Contest) -> site.ContestParticipation:
    """A run stays with its participation. A model has one live one, and a virtual one for each later run."""
    lock_accounts([run.account])
    run.refresh_from_db()
    if not run.participation:
        take_turn(contest)
        run.participation = _join(site.Profile.objects.get(user=run.account.user_id), contest).pk
        run.save(update_fields=["participation"])
    return _participation_of(run)


def _join(profile: site.Profile, contest: site.Contest) -> site.ContestParticipation:
    if contest.ended:
        last = contest.users.filter(user=profile).aggregate(last=Max("virtual"))["last"] or 0
        return contest.users.create(user=profile, virtual=max(last, 0) + 1)
    participation, is_new = contest.users.get_or_create(user=profile, virtual=LIVE)
    if is_new:
        contest.rate_exclude.add(profile)  # members' ratings are among members, unless an admin undoes this
        site.Contest.objects.filter(pk=contest.pk).update(
            user_count=contest.users.filter(virtual=LIVE).count()
        )
    return participation


def _participation_of(run: Run) -> site.ContestParticipation:
    if participation := site.ContestParticipation.objects.filter(pk=run.participation).first():
        return participation
    raise Conflict(f"The contest participation of {run} was deleted. `void` the run to start anew.")


def check(run: Run, site_problem_id: int | None) -> tuple[site.ContestParticipation, site.ContestProblem]:
    """Raises `Refused` if the run's contest takes no further submission to the problem from it."""
    participation = _participation_of(run)
    contest = participation.contest
    refuse_if_banned(run.account, contest)
    if participation.ended:
        raise Conflict(f"The time of {run} in the contest {contest.key} is over.")
    problem = contest.contest_problems.filter(problem=site_problem_id).first()
    if not problem:
        raise Conflict(f"This problem is not part of the contest {contest.key}.")
    used = participation.submissions.filter(problem=problem).exclude(submission__status="IE").count()
    if problem.max_submissions is not None and used >= problem.max_submissions:
        raise Conflict(f"The contest allows no more submissions to {problem.problem.code}.")
    return participation, problem


def add_to_contest(theirs: site.Submission, run: Run) -> None:
    participation, problem = check(run, theirs.problem_id)
    site.ContestSubmission.objects.create(submission=theirs, problem=problem, participation=participation)
    # One that is locked already would never be judged.
    if participation.live and (lock := participation.contest.locked_after) and lock > timezone.now():
        site.Submission.objects.filter(pk=theirs.pk).update(locked_after=lock)
