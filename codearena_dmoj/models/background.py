from django.db import models
from django.utils import timezone


class BackgroundCommand(models.Model):
    """A command that a site's Celery carries out. The broker gets nothing of it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        STOPPED = "stopped"

    state = models.CharField(max_length=7, choices=State.choices, default=State.WAITING)
    tries = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="The last sign of life of its process.")
    arguments = models.JSONField()
    folder = models.TextField(help_text="Where its relative paths start.")
    output = models.TextField(blank=True, help_text="The end of what it printed.")

    def __str__(self) -> str:
        return f"Background command {self.pk}"
