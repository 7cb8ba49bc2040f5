from django.db import models
from django.utils import timezone

from codearena_dmoj.models.account import Account
from codearena_dmoj.models.problem import StoredProblem


class Showing(models.Model):
    """When an account was first shown a problem's hidden tests, or a solution that is not its own."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="showings")
    problem = models.ForeignKey(StoredProblem, models.CASCADE, related_name="showings")
    shown_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "problem"], name="codearena_showing_once")]

    def __str__(self) -> str:
        return f"Showing {self.pk}"
