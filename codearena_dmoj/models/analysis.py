from django.db import models

from codearena_dmoj.models.submission import Submission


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
