from django.db import models

from codearena_dmoj.models.problem import StoredProblem


class Fingerprint(models.Model):
    """A digest of a part of a problem. Problems that share one give away each other's answers."""

    LENGTH = 24

    problem = models.ForeignKey(StoredProblem, models.CASCADE, related_name="fingerprints")
    digest = models.CharField(max_length=LENGTH, db_index=True)

    def __str__(self) -> str:
        return f"Fingerprint of problem {self.problem_id}"
