from django.db import models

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


class Change(models.Model):
    """A note that the scores of a problem and its copies are behind.

    It is a row of its own, with no foreign key, so that writing one never waits for a rescoring.
    """

    origin = models.CharField(max_length=160)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Change of {self.origin}"
