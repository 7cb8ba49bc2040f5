"""Submissions, their lint findings, and the showings that stop them from counting."""

from django.db import models
from django.utils import timezone

from codearena_dmoj.models.account import Account
from codearena_dmoj.models.problem import StoredProblem
from codearena_dmoj.models.run import Run


class TimeState(models.TextChoices):
    FINAL = ""
    ROUGH = "rough"  # from the one run that gave the verdict
    QUEUED = "queued"  # rough, and it counts, so it will be run again
    KEPT = "kept"  # running it again failed, so the time that it had stands


class Submission(models.Model):
    """Code and its result. On a site, the result is a copy of the site's own."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="submissions")
    problem = models.ForeignKey(StoredProblem, models.CASCADE, related_name="submissions")
    language = models.CharField(max_length=20, db_index=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    run = models.ForeignKey(Run, models.CASCADE, null=True, blank=True, related_name="submissions")
    # Makes sending the same sample again harmless. Two runs may have the same sample.
    sample_key = models.CharField(max_length=64, null=True, db_index=True, editable=False)

    verdict = models.CharField(max_length=3, null=True, blank=True)  # null until it is judged
    is_solved = models.BooleanField(null=True)  # on a site, AC may be a partial score
    passed = models.PositiveIntegerField(null=True, blank=True)
    total = models.PositiveIntegerField(null=True, blank=True)
    passed_in_a_row = models.PositiveIntegerField(null=True, blank=True, help_text="From the first case on.")
    partial_score = models.FloatField(null=True, blank=True, help_text="From 0 to 1, if groups have points.")
    cpu_ms = models.FloatField(null=True, blank=True)  # with a `time_method`, it is the time for points
    wall_ms = models.FloatField(null=True, blank=True)
    memory_kb = models.PositiveIntegerField(null=True, blank=True)
    failure = models.CharField(max_length=60, blank=True)
    exception = models.CharField(max_length=40, blank=True, help_text="Its type, if that is the failure.")
    failure_case = models.PositiveIntegerField(null=True, blank=True, help_text="Counted from 0.")
    failure_message = models.CharField(max_length=160, blank=True, help_text="Alike for alike mistakes.")
    judge = models.CharField(max_length=64, blank=True, help_text="The machine that took its time.")
    time_method = models.CharField(max_length=20, blank=True)
    time_state = models.CharField(max_length=6, choices=TimeState.choices, blank=True, db_index=True)

    site_id = models.PositiveIntegerField(null=True, unique=True, editable=False)
    site_state = models.CharField(max_length=32, editable=False)  # changes when the site's row does
    is_hidden = models.BooleanField(default=False, editable=False)  # by the site, as during a contest
    is_withheld = models.BooleanField(default=False, editable=False)  # an export gave its result, but no code
    not_counted = models.CharField(
        max_length=200, blank=True, help_text="Why it is no attempt, if it is not."
    )

    # The long columns come last, so that SQLite need not read past them for the rest.
    runtime = models.TextField(blank=True, help_text="The versions of Python and its libraries that ran it.")
    failure_evidence = models.TextField(blank=True)
    message = models.TextField(blank=True)
    jury_message = models.TextField(blank=True, help_text="What a checker said as it failed. For curators.")
    metadata = models.JSONField(default=dict, blank=True)
    cases = models.JSONField(default=list, blank=True)
    examples = models.JSONField(default=list, blank=True, help_text="From a run of their own, if it failed.")
    growth = models.JSONField(null=True, blank=True, help_text="Its time and memory on each workload.")
    source = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["verdict", "id"], name="codearena_submission_queue"),
            # Holds all that slices read, so that they never touch the wide rows.
            models.Index(
                fields=[
                    *("account", "problem", "language", "run"),
                    *("is_solved", "verdict", "is_hidden", "not_counted", "passed_in_a_row"),
                ],
                name="codearena_submission_slices",
            ),
            # And this, all that scoring a problem reads. With `account` second, SQLite would slice by it too.
            models.Index(
                fields=[
                    *("problem", "language", "account", "is_solved", "verdict", "is_hidden", "not_counted"),
                    *("cpu_ms", "wall_ms", "time_method", "time_state", "site_id"),
                ],
                name="codearena_submission_scoring",
            ),
        ]

    def __str__(self) -> str:
        return f"Submission {self.pk}"

    @property
    def time_ms(self) -> float | None:
        """CPU time, or the wall time where a site's judge gave no other."""
        return self.wall_ms if self.cpu_ms is None else self.cpu_ms


class Analysis(models.Model):
    """A linter's turn at a submission. One with no such row is not analysed yet."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="analysis")
    linter = models.CharField(max_length=20)
    finding_count = models.PositiveIntegerField(null=True, help_text="Null if it could not be analysed.")
    cause = models.CharField(max_length=200, blank=True, help_text="Why it could not.")

    def __str__(self) -> str:
        return f"Analysis of submission {self.pk}"


class StoredLintFinding(models.Model):
    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="findings")
    rule = models.CharField(max_length=80)
    severity = models.CharField(max_length=8)
    line = models.PositiveIntegerField()
    message = models.CharField(max_length=300)

    class Meta:
        db_table = "codearena_finding"

    def __str__(self) -> str:
        return f"{self.rule} in submission {self.analysis_id}"


class Showing(models.Model):
    """When an account was first shown a problem's hidden tests, or a solution that is not its own."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="showings")
    problem = models.ForeignKey(StoredProblem, models.CASCADE, related_name="showings")
    shown_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "problem"], name="codearena_showing_once")]

    def __str__(self) -> str:
        return f"Showing {self.pk}"
