"""The site's own members, and what it keeps from whom."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone
from judge import models as site

from codearena_dmoj.core.host import Community, ContestResults
from codearena_dmoj.hosts.site import (
    bridge,
    mirror,
    people,
    privacy,
    publishing,
)
from codearena_dmoj.hosts.site import tasks as tasks  # importing them registers them with Celery
from codearena_dmoj.hosts.site.contests import boards
from codearena_dmoj.hosts.site.problems import problems_folder
from codearena_dmoj.models import Account, Fingerprint, StoredProblem, Submission
from codearena_dmoj.problems.copies import fingerprints_of


class SiteCommunity(Community):
    def is_code_taken(self, code: str) -> bool:
        return site.Problem.objects.filter(code=code).exists() or (problems_folder() / code).exists()

    def visible_problems(self, viewer: Account | None) -> QuerySet[StoredProblem]:
        theirs = (
            site.Problem.get_visible_problems(viewer.user) if viewer else site.Problem.get_public_problems()
        )
        is_shown = Q(site_id__in=theirs.values("id"))
        return StoredProblem.objects.filter(is_shown | privacy.unpublished_for(viewer))

    def announce(self, problem: StoredProblem) -> None:
        others = StoredProblem.objects.filter(dataset=problem.dataset).exclude(pk=problem.pk)
        if not others.exclude(site_id__in=site.Problem.get_public_problems().values("id")).exists():
            publishing.publish(StoredProblem.objects.filter(pk=problem.pk), publishing.Terms())

    def contested_problems(self) -> QuerySet[StoredProblem]:
        contested = site.ContestProblem.objects.filter(contest__end_time__gte=timezone.now())
        # One that the arena does not have, such as a clone of one of ours, is known by its statement.
        foreign = contested.exclude(problem__in=StoredProblem.objects.exclude(site_id=None).values("site_id"))
        statements = foreign.values_list("problem__description", flat=True)
        digests = {digest for statement in statements for digest in fingerprints_of(statement)}
        alike = Fingerprint.objects.filter(digest__in=digests).values("problem")
        return StoredProblem.objects.filter(Q(site_id__in=contested.values("problem")) | Q(pk__in=alike))

    def problems_of_contests(self) -> QuerySet[StoredProblem]:
        return StoredProblem.objects.filter(site_id__in=site.ContestProblem.objects.values("problem"))

    def open_contests(self, viewer: Account | None) -> dict[str, str]:
        return boards.open_contests(viewer)

    def contest_results(
        self, key: str, viewer: Account | None, problems: QuerySet[StoredProblem] | None, language: str | None
    ) -> ContestResults:
        return boards.results(key, viewer, problems, language)

    def forget(self, submissions: QuerySet[Submission]) -> None:
        bridge.delete(
            site.Submission.objects.filter(id__in=list(submissions.values_list("site_id", flat=True)))
        )

    def shared_answers(self, viewer: Account | None) -> Q:
        return privacy.shared_answers(viewer.user if viewer else None)

    def shared_code(self, viewer: Account | None) -> Q:
        return privacy.shared_code(viewer.user if viewer else None)

    def new_user(self, username: str) -> User:
        user = User.objects.create_user(username)
        # Unlisted, so that models stay out of the site's own rankings and solve rates.
        site.Profile.objects.create(user=user, is_unlisted=True)
        return user

    def member_named(self, name: str) -> Account | None:
        user = User.objects.filter(username=name).first()
        return people.accounts_of([user.pk])[user.pk] if user else None

    def has_second_factor(self, account: Account) -> bool:
        profile = site.Profile.objects.get(user=account.user)
        return profile.is_totp_enabled or profile.is_webauthn_enabled

    def pull(self, problems: Sequence[StoredProblem]) -> None:
        mirror.pull(problems)

    def notice_changes(self, problems: QuerySet[StoredProblem] | None) -> None:
        if problems is None:
            people.pull_people()
        mirror.mark_outdated(StoredProblem.objects.all() if problems is None else problems)
