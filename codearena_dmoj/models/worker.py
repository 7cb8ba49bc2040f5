"""What the machines of a standalone arena share. A site leaves these tables empty."""

from django.db import models

from codearena_dmoj.models.submission import Submission


class Worker(models.Model):
    """One run of `codearena worker`."""

    name = models.CharField(max_length=64)
    languages = models.JSONField(default=list)
    jobs = models.PositiveIntegerField(help_text="How many it judges at once.")
    online_until = models.DateTimeField(help_text="By the database's clock. It keeps putting this off.")

    def __str__(self) -> str:
        return self.name


class Claim(models.Model):
    """A submission whose judging has begun. It goes when the result is stored."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="claim")
    worker = models.ForeignKey(Worker, models.SET_NULL, null=True, related_name="claims")
    tries = models.PositiveSmallIntegerField(default=0, help_text="Those begun, and not given back.")

    def __str__(self) -> str:
        return f"Claim of submission {self.pk}"


class BundlePart(models.Model):
    """A piece of one file of a problem's bundle."""

    code = models.CharField(max_length=32, db_index=True)  # no foreign key: a bundle is stored first
    content_hash = models.CharField(max_length=64)
    file = models.CharField(max_length=100)
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of {self.code}/{self.file}"
