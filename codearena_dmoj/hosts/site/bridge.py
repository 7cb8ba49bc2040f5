"""Submitting to the site's judges. The site has no function for it, so this repeats its form's checks."""

import socket
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from judge import models as site

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.errors import Conflict, Forbidden, NotFound, Refused, TooMany
from codearena_dmoj.hosts.site import judges
from codearena_dmoj.hosts.site.contests import entries
from codearena_dmoj.hosts.site.languages import usable_language
from codearena_dmoj.hosts.site.privacy import unpublished_for
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.problems.lookup import why_not_answerable
from codearena_dmoj.submissions.results import NO_RESULT
from judge_executors.languages import LANGUAGES

CONNECT_SECONDS = 3


def why_unreachable() -> str | None:
    """A bridge that was killed leaves its judges marked as online."""
    address = settings.BRIDGED_DJANGO_CONNECT or settings.BRIDGED_DJANGO_ADDRESS[0]
    try:
        socket.create_connection(address, CONNECT_SECONDS).close()
    except OSError as error:
        return f"The bridge at {address[0]}:{address[1]} cannot be reached: {error}."
    return None


def check(submission: Submission, is_bulk: bool) -> None:
    user = submission.account.user
    profile = site.Profile.objects.get(user=user)
    problem = site.Problem.objects.defer("description").filter(id=submission.problem.site_id).first()
    # The operator's command line may reach a private problem. The API looks only among visible ones.
    unpublished = StoredProblem.objects.filter(unpublished_for(submission.account), pk=submission.problem_id)
    if not problem or not (is_bulk or problem.is_accessible_by(user) or unpublished.exists()):
        raise NotFound(f'There is no problem "{submission.problem.code}".')
    if not user.is_superuser and problem.banned_users.filter(id=profile.id).exists():
        raise Forbidden("This account is banned from submitting to this problem.")
    profile.update_contest()
    if profile.current_contest and profile.current_contest.contest.problems.filter(id=problem.id).exists():
        raise Conflict("This problem is part of your contest. Submit it through the site's own form.")
    if cause := why_not_answerable(submission.problem, submission.language):
        raise Refused(cause)
    _site_language(problem, submission.language)
    if not is_bulk and not user.has_perm("judge.spam_submission"):
        _check_rate(profile)


def _check_rate(profile: site.Profile) -> None:
    own = site.Submission.objects.filter(user=profile)
    waiting = own.filter(rejudged_date=None, status__in=site.Submission.IN_PROGRESS_GRADING_STATUS)
    if waiting.count() >= settings.DMOJ_SUBMISSION_LIMIT:
        raise TooMany(f"The site allows {settings.DMOJ_SUBMISSION_LIMIT} waiting submissions at a time.")
    if limit := getattr(settings, "DMOJ_SUBMISSION_RATELIMIT", None):  # some forks have none
        recent = own.filter(date__gte=timezone.now() - settings.DMOJ_SUBMISSION_RATELIMIT_TIMEFRAME)
        if recent.exclude(status__in=["IE", "CE"]).count() >= limit:
            raise TooMany(
                f"The site allows {limit} submissions in {settings.DMOJ_SUBMISSION_RATELIMIT_TIMEFRAME}.",
                retry_after_seconds=600,
            )


def _site_language(problem: site.Problem, language: str) -> site.Language:
    if usable := usable_language(problem, language):
        return usable
    if judges.needing_package([problem.pk]) and (lacking := judges.lacking_package()):
        raise Refused(f"No judge can grade {problem.code}. {judges.what_they_lack(lacking)}")
    # The site would keep such a submission in its queue for ever.
    label = LANGUAGES[language].label
    raise Refused(
        f"{label} is not allowed for {problem.code}, or no judge that is online offers it for that."
    )


def submit(submissions: Sequence[Submission], is_bulk: bool) -> None:
    for submission in submissions:
        problem = site.Problem.objects.defer("description").get(id=submission.problem.site_id)
        theirs = site.Submission.objects.create(
            user=site.Profile.objects.get(user=submission.account.user_id),
            problem=problem,
            language=_site_language(problem, submission.language),
        )
        site.SubmissionSource.objects.create(submission=theirs, source=submission.source)
        submission.site_id = theirs.pk
        is_public = problem.is_public and not problem.is_organization_private
        submission.is_hidden = not (is_public or submission.problem.is_unpublished)
        if submission.run and submission.run.participation:
            entries.add_to_contest(theirs, submission.run)
            submission.is_hidden = True  # until the mirror finds the contest open
        submission.save()
    _judge_after_commit([submission.site_id for submission in submissions], batch_rejudge=is_bulk)


@transaction.atomic
def rejudge(submissions: QuerySet[Submission]) -> None:
    site_ids = list(submissions.values_list("site_id", flat=True))
    mark_changed(StoredProblem.objects.filter(id__in=submissions.values("problem")))
    # Queued on the site in the same commit, so that the old result cannot be copied back meanwhile.
    theirs = site.Submission.objects.filter(id__in=site_ids).exclude(locked_after__lt=timezone.now())
    theirs.exclude(status__in=["P", "G"]).update(status="QU")
    Submission.objects.filter(site_id__in=site_ids).update(**NO_RESULT, site_state="")
    _judge_after_commit(site_ids, batch_rejudge=True)


def delete(theirs: QuerySet[site.Submission]) -> None:
    """The bridge stops using a judge for good if it comes to send it a submission that is gone."""
    waiting = list(theirs.filter(status__in=site.Submission.IN_PROGRESS_GRADING_STATUS).order_by("-id"))
    if waiting and not why_unreachable():
        for each in waiting:
            each.abort()
    theirs.delete()


def _judge_after_commit(site_ids: Sequence[int | None], batch_rejudge: bool) -> None:
    """The bridge is another process, and reads the row at once. A batch rejudge has its lowest priority."""

    def judge() -> None:
        for theirs in site.Submission.objects.filter(id__in=site_ids).order_by("id").iterator():
            theirs.judge(batch_rejudge=batch_rejudge)

    transaction.on_commit(judge)
