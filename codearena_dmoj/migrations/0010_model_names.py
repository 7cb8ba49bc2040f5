"""The tables keep their names, so this moves no data."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("codearena", "0009_fingerprints")]

    operations = [
        migrations.AlterModelTable("problem", "codearena_problem"),
        migrations.AlterModelTable("job", "codearena_job"),
        migrations.AlterModelTable("finding", "codearena_finding"),
        migrations.RenameModel("Problem", "StoredProblem"),
        migrations.RenameModel("Job", "Transcript"),
        migrations.RenameModel("Finding", "StoredLintFinding"),
        migrations.AlterModelOptions("storedproblem", {"verbose_name": "problem"}),
        migrations.AlterField(
            "transcript",
            "submission",
            models.OneToOneField(
                "codearena.submission",
                models.CASCADE,
                primary_key=True,
                related_name="transcript",
                serialize=False,
            ),
        ),
        migrations.AlterField(
            "transcript",
            "run",
            models.ForeignKey(
                "codearena.run", models.CASCADE, null=True, blank=True, related_name="transcripts"
            ),
        ),
        migrations.AlterField(
            "run",
            "settings",
            models.JSONField(
                default=dict, blank=True, help_text="As asked for. A transcript has those sent."
            ),
        ),
    ]
