"""Other people's results. They have no code, belong to no account, and move no points."""

from django.db import models

from codearena_dmoj.models.problem import StoredProblem


class PublishedProblem(models.Model):
    dataset = models.CharField(max_length=StoredProblem.MAX_DATASET_LENGTH, db_index=True)
    task_id = models.CharField(max_length=128)
    date = models.DateField(null=True, blank=True)
    difficulty = models.CharField(max_length=60, blank=True)
    source = models.CharField(max_length=60, blank=True, help_text="The site that first had the problem.")
    pass_rates = models.JSONField(default=dict, help_text="From 0 to 1, by the model's name.")

    def __str__(self) -> str:
        return f"Published results on {self.dataset}/{self.task_id}"
