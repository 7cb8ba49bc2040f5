"""What was said to models, and by them."""

from django.db import models
from django.utils import timezone

from codearena_dmoj.models.account import Account
from codearena_dmoj.models.submission import Submission


class Transcript(models.Model):
    """The reply from which a submission's code was taken. Of a `response` sample, little else is known."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="transcript")
    sample = models.PositiveIntegerField(default=0, help_text="Its number, for its problem and language.")
    prompt_version = models.CharField(max_length=100, blank=True)
    finish_reason = models.CharField(max_length=40, blank=True)
    is_truncated = models.BooleanField(default=False)
    prompt_tokens = models.PositiveIntegerField(null=True, blank=True)
    completion_tokens = models.PositiveIntegerField(null=True, blank=True, help_text="Reasoning included.")
    reasoning_tokens = models.PositiveIntegerField(null=True, blank=True)
    latency_ms = models.FloatField(null=True, blank=True)
    settings = models.JSONField(default=dict, blank=True, help_text="What was really sent.")
    prompt = models.TextField(blank=True)
    reasoning = models.TextField(blank=True)
    reply = models.TextField(blank=True)
    trajectory = models.JSONField(default=list, blank=True, help_text="Each turn, in a run of several.")

    class Meta:
        db_table = "codearena_job"

    def __str__(self) -> str:
        return f"Transcript of submission {self.pk}"


class HeldReply(models.Model):
    """A reply that is paid for, and waits for its turn to become a submission, here or in a remote arena."""

    run_key = models.CharField(max_length=64, db_index=True)
    key = models.CharField(max_length=64, unique=True)
    record = models.JSONField()

    def __str__(self) -> str:
        return f"Held reply {self.pk}"


class PromptUse(models.Model):
    """One prompt of an account's quota. It is written before the model is asked."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="prompt_uses")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Prompt of account {self.account_id}"


class CachedReply(models.Model):
    """A model's reply to a prompt of test generation. A second run reads it, and pays nothing."""

    key = models.CharField(max_length=64, unique=True)  # a digest of the server, the model and the prompt
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Cached reply {self.pk}"
