"""A contest's attempts, read from the site's own rows. Our copies may lag, and lack its own problems."""

from django.db.models import F, QuerySet
from judge import models as site

from codearena_dmoj.models import Account, StoredProblem
from judge_executors.results import FAULTS
from judge_executors.site_notes import Note
from scoring.points import Attempt

WAITING = site.Submission.IN_PROGRESS_GRADING_STATUS
COLUMNS = "id", "contest__participation", "contest__problem", "user__user", "status", "result", "time"


def submissions_in(contest: site.Contest) -> QuerySet[site.Submission]:
    return site.Submission.objects.filter(contest__problem__contest=contest)


def field_of(contest: site.Contest) -> QuerySet[site.ContestParticipation]:
    """Those who move the scores."""
    return contest.users.filter(virtual=site.ContestParticipation.LIVE, is_disqualified=False)


def users_of_models() -> QuerySet:
    return Account.objects.filter(is_human=False).values_list("user", flat=True)


def attempts_among(submissions: QuerySet[site.Submission]) -> list[Attempt]:
    """An attempt's account is its participation, and its scale is its contest problem."""
    rows = list(submissions.order_by("id").values(*COLUMNS, "case_points", "case_total"))
    models, cpu_times = set(users_of_models()), _cpu_times(submissions)
    return [
        Attempt(
            order=row["id"],
            account=row["contest__participation"],
            is_solved=None
            if row["status"] in WAITING
            else row["result"] == "AC" and row["case_points"] >= row["case_total"],
            cpu_ms=cpu_times.get(row["id"]),
            wall_ms=None if row["time"] is None else round(row["time"] * 1000, 3),
            is_human=row["user__user"] not in models,
            scale=row["contest__problem"],
        )
        for row in rows
        if row["status"] in WAITING or row["result"] not in (*FAULTS, None, "SC")  # SC: not one case ran
    ]


def _cpu_times(submissions: QuerySet[site.Submission]) -> dict[int, float]:
    """They come with the last case. The checker of a site's own problem might echo a forged one."""
    imported = StoredProblem.objects.filter(is_enrolled=False).values("site_id")
    notes = submissions.filter(
        result="AC", problem__in=imported, test_cases__case=F("current_testcase") - 1
    ).values_list("id", "test_cases__extended_feedback")
    return {pk: timing.ms for pk, text in notes if (timing := Note.read(text).timing)}
