"""Problems, and what is known about those that are not there."""

from django.db import models


class StoredProblem(models.Model):
    """What lists and the board need. The tests are in the bundle, in the folder named `code`."""

    MAX_DATASET_LENGTH = 60
    MAX_TITLE_LENGTH = 100
    UNFINISHED = "unfinished"  # in place of a hash, while a new version is being stored

    code = models.CharField(max_length=32, unique=True, help_text="Its id in the API, and on a site.")
    dataset = models.CharField(max_length=MAX_DATASET_LENGTH)
    task_id = models.CharField(max_length=128)
    origin = models.CharField(
        max_length=160, db_index=True, help_text="The same for copies of one problem in several data sets."
    )
    kind = models.CharField(max_length=16, default="stdio")
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    difficulty = models.CharField(max_length=40, blank=True)
    date = models.DateField(null=True, blank=True)
    points = models.FloatField(default=5)
    case_count = models.PositiveIntegerField(default=0)
    example_count = models.PositiveIntegerField(default=0, help_text="The first cases, which are public.")
    base_case_count = models.PositiveIntegerField(
        default=0, help_text="The first cases, if the rest are plus."
    )
    human_acceptance = models.FloatField(null=True, blank=True)

    embargo_until = models.DateField(null=True, blank=True, help_text="The day on which its answers open.")
    is_opened = models.BooleanField(
        default=False, help_text="Shows a task's hidden tests, and what a site keeps private."
    )

    site_id = models.PositiveIntegerField(null=True, unique=True, editable=False)
    is_enrolled = models.BooleanField(default=False, help_text="The site's own problem: it has no bundle.")
    # A site does not show it to everyone yet. The operator and the models still work with it.
    is_unpublished = models.BooleanField(default=False, editable=False)
    site_points = models.FloatField(null=True, editable=False)  # as we set them. Others are an admin's
    source_hash = models.CharField(max_length=64, editable=False)  # of what the importer gave
    tests_hash = models.CharField(max_length=64, editable=False)
    scored_with = models.CharField(max_length=100, editable=False)  # the rules behind its stored scores

    held_out = models.TextField(blank=True, help_text="Why it is not ranked. Empty if it is.")
    is_curated = models.BooleanField(default=False, editable=False)  # a curator held it out or released it
    is_reviewed = models.BooleanField(default=True, editable=False)  # not yet, if an old release stored it
    url = models.TextField(blank=True)
    tags = models.JSONField(default=list, blank=True)
    reference_times_ms = models.JSONField(default=list, editable=False)
    statement = models.TextField()

    class Meta:
        db_table = "codearena_problem"
        verbose_name = "problem"
        constraints = [models.UniqueConstraint(fields=["dataset", "task_id"], name="codearena_problem_name")]

    def __str__(self) -> str:
        return f"{self.dataset}/{self.task_id}"

    @property
    def harmless_cases(self) -> int:
        """The first cases, on which a program can print nothing hidden. A function gets all cases at once."""
        has_only_examples = self.kind == "function" and self.example_count >= self.case_count
        return self.example_count if self.kind in ("stdio", "task") or has_only_examples else 0

    @property
    def has_bundle(self) -> bool:
        """A site's own problem has none, nor has one from an export that withheld its tests."""
        return bool(self.tests_hash) and not self.is_enrolled


class Skip(models.Model):
    """A problem that an import left out."""

    MAX_TASK_ID_LENGTH = 128

    dataset = models.CharField(max_length=StoredProblem.MAX_DATASET_LENGTH)
    task_id = models.CharField(max_length=MAX_TASK_ID_LENGTH)  # in lower case
    reason = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dataset", "task_id"], name="codearena_skip_name")]

    def __str__(self) -> str:
        return f"{self.dataset}/{self.task_id}"


class Draft(models.Model):
    """A problem that has no cases yet. It holds its id, and is in no list, on no board and on no site."""

    code = models.CharField(max_length=32, unique=True)
    dataset = models.CharField(max_length=StoredProblem.MAX_DATASET_LENGTH)
    task_id = models.CharField(max_length=128)
    embargo_until = models.DateField(null=True, blank=True)
    definition = models.TextField()  # JSON

    def __str__(self) -> str:
        return f"Draft of {self.dataset}/{self.task_id}"


class Fingerprint(models.Model):
    """A digest of a part of a problem. Problems that share one give away each other's answers."""

    LENGTH = 24

    problem = models.ForeignKey(StoredProblem, models.CASCADE, related_name="fingerprints")
    digest = models.CharField(max_length=LENGTH, db_index=True)

    def __str__(self) -> str:
        return f"Fingerprint of problem {self.problem_id}"
