from django.db import models

from codearena_dmoj.models.problem import StoredProblem


class Draft(models.Model):
    """A problem that has no cases yet. It holds its id, and is in no list, on no board and on no site."""

    code = models.CharField(max_length=32, unique=True)
    dataset = models.CharField(max_length=StoredProblem.MAX_DATASET_LENGTH)
    task_id = models.CharField(max_length=128)
    embargo_until = models.DateField(null=True, blank=True)
    definition = models.TextField()  # JSON

    def __str__(self) -> str:
        return f"Draft of {self.dataset}/{self.task_id}"
