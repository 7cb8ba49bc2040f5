"""The board as it is stored, today and at each checkpoint."""

from django.db import models
from django.utils import timezone

from codearena_dmoj.models.account import Account
from codearena_dmoj.models.problem import StoredProblem
from codearena_dmoj.models.submission import Submission


class Score(models.Model):
    """An account's counted attempt at a problem on the overall board. It can always be rebuilt."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="score")
    account = models.ForeignKey(Account, models.CASCADE, related_name="scores")
    problem = models.ForeignKey(StoredProblem, models.CASCADE, related_name="scores")
    is_solved = models.BooleanField()
    challenge = models.FloatField()
    efficiency = models.FloatField()

    def __str__(self) -> str:
        return f"Score of submission {self.pk}"


class BoardColumn(models.Model):
    """All accounts' scores on one problem, packed so that a board reads one row a problem."""

    problem = models.ForeignKey(
        StoredProblem, models.CASCADE, related_name="+", help_text="The first of `copies`."
    )
    language = models.CharField(max_length=20, blank=True, help_text="Empty for all languages.")
    copies = models.TextField(help_text="The ids of the copies that are scored as one here.")
    cells = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["language", "problem"], name="codearena_column_language")]

    def __str__(self) -> str:
        return f"Column of problem {self.problem_id}"


class Ledger(models.Model):
    """The ranked accounts' judged attempts at one problem, or their lint findings, packed for reports."""

    problem = models.ForeignKey(StoredProblem, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8)
    records = models.BinaryField()
    phrases = models.TextField(help_text="The texts that the records refer to, in JSON.")

    class Meta:
        indexes = [models.Index(fields=["kind", "problem"], name="codearena_ledger_kind")]

    def __str__(self) -> str:
        return f"Ledger of problem {self.problem_id}"


class Change(models.Model):
    """A note that the scores of a problem and its copies are behind.

    It is a row of its own, with no foreign key, so that writing one never waits for a rescoring.
    """

    origin = models.CharField(max_length=160)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Change of {self.origin}"


class Checkpoint(models.Model):
    """The public board, frozen. It names no problem and no submission."""

    MAX_NAME_LENGTH = 60

    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    as_of = models.DateTimeField(help_text="It has the attempts made before this.")
    taken_at = models.DateTimeField(default=timezone.now)
    problems = models.PositiveIntegerField()
    accounts = models.PositiveIntegerField()
    rules = models.JSONField()
    digest = models.CharField(max_length=64, help_text="SHA-256 of its standings.")

    def __str__(self) -> str:
        return self.name


class CheckpointRow(models.Model):
    """A row of its own, so that it goes when its account is deleted."""

    checkpoint = models.ForeignKey(Checkpoint, models.CASCADE, related_name="rows")
    account = models.ForeignKey(Account, models.CASCADE, related_name="checkpoint_rows")
    standing = models.JSONField()

    def __str__(self) -> str:
        return f"Checkpoint row {self.pk}"
