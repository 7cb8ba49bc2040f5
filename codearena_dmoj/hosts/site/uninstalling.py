"""Taking out of a site all that the arena has put there. If it is stopped, it can be run again."""

import shutil

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db.models import Q
from judge import models as site

from codearena_dmoj.common.progress import progress_bar
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import Conflict
from codearena_dmoj.hosts.site import background_commands, bridge, judges, trial
from codearena_dmoj.hosts.site.contests.scores import FORMAT
from codearena_dmoj.hosts.site.languages import drop_extra_languages
from codearena_dmoj.hosts.site.problems import drop_unused_labels, problems_folder
from codearena_dmoj.models import Account, StoredProblem

OWN_CODES = [judges.PROBE, *trial.CODES]


class Removal:
    """Problems that a contest has always stay, as its results need them. So do models that took part."""

    def __init__(self, keeps_problems: bool) -> None:
        if running := background_commands.unfinished().first():
            raise Conflict(f"{running} has not ended. Wait for it, or use `background stop`.")
        ours = StoredProblem.objects.filter(is_enrolled=False).values("site_id")
        imported = site.Problem.objects.filter(id__in=ours)
        is_kept = Q(id__in=site.ContestProblem.objects.values("problem"))
        self._kept = imported.filter(is_kept | Q(is_public=True) if keeps_problems else is_kept)
        self._problems = imported.exclude(id__in=self._kept.values("id"))
        made = User.objects.filter(id__in=Account.objects.filter(is_site_member=False).values("user"))
        # One that was given rights on the site has become its own.
        self._users = made.filter(is_staff=False, is_superuser=False, profile__contest_history=None)

    def summary(self) -> str:
        members = site.Submission.objects.filter(problem__in=self._problems).exclude(
            user__user__in=self._users
        )
        contests = site.Contest.objects.filter(format_name=FORMAT).count()
        return (
            f"This deletes the arena's tables, with all runs and scores, and from the site:\n"
            f"  imported problems: {self._problems.count():,} ({self._kept.count():,} more stay)\n"
            f"  members' submissions to those: {members.count():,}\n"
            f"  users that the arena made, with their submissions: {self._users.count():,}"
        ) + bool(contests) * f'\nContests that change from the format "CodeArena" to "Default": {contests:,}'

    def carry_out(self) -> None:
        own = site.Problem.objects.filter(code__in=OWN_CODES)
        problems = [*self._problems.values_list("id", "code"), *own.values_list("id", "code")]
        with progress_bar("Deleting problems", len(problems)) as show:
            for number, (pk, code) in enumerate(problems, 1):
                bridge.delete(site.Submission.objects.filter(problem=pk))  # the site takes back their points
                if settings.DMOJ_PROBLEM_DATA_ROOT:
                    shutil.rmtree(problems_folder() / code, ignore_errors=True)
                site.Problem.objects.filter(pk=pk).delete()
                show(number)
        for user in [*self._users, *User.objects.filter(username=judges.ASKER)]:
            bridge.delete(site.Submission.objects.filter(user__user=user))
            user.delete()
        drop_unused_labels()
        drop_extra_languages()
        if settings.DMOJ_PROBLEM_DATA_ROOT:
            current_host().editing_lock().unlink(missing_ok=True)
        # The menu entry and the contest format go with the tables.
        call_command("migrate", "codearena", "zero", verbosity=0, skip_checks=True)
        ContentType.objects.filter(app_label="codearena").delete()  # with their permissions
