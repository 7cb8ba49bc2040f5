"""Runs, to which pass rates belong."""

from django.db import models
from django.utils import timezone

from codearena_dmoj.models.account import Account


class Run(models.Model):
    """One model's samples under one set-up: a file, or a prompt with its sampling settings."""

    MAX_NAME_LENGTH = 80

    account = models.ForeignKey(Account, models.CASCADE, related_name="runs")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # A digest of the set-up. Voiding clears it, so that the same set-up can start anew.
    key = models.CharField(max_length=64, null=True, editable=False)
    model = models.CharField(max_length=200, help_text="The provider's name for it.")
    provider = models.CharField(max_length=200, blank=True, help_text="The server's host name.")
    prompt_version = models.CharField(max_length=100, blank=True)
    settings = models.JSONField(
        default=dict, blank=True, help_text="As asked for. A transcript has those sent."
    )
    created_at = models.DateTimeField(default=timezone.now)
    voided = models.CharField(max_length=200, blank=True, help_text="When and why, if it was voided.")
    participation = models.PositiveIntegerField(null=True, editable=False)  # the site's id, in a contest

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "key"], name="codearena_run_key")]

    def __str__(self) -> str:
        """As users name it."""
        return f"{self.account.name}@{self.name or self.pk}"
