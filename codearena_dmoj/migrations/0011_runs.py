from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("codearena", "0010_model_names")]

    operations = [
        migrations.RemoveIndex("submission", "codearena_submission_slices"),
        migrations.AddField("run", "name", models.CharField(blank=True, max_length=80)),
        migrations.AddField(
            "storedproblem",
            "base_case_count",
            models.PositiveIntegerField(default=0, help_text="The first cases, if the rest are plus."),
        ),
        migrations.AddField(
            "submission",
            "passed_in_a_row",
            models.PositiveIntegerField(blank=True, help_text="From the first case on.", null=True),
        ),
        migrations.AddField(
            "submission",
            "run",
            models.ForeignKey(
                "codearena.run", models.CASCADE, blank=True, null=True, related_name="submissions"
            ),
        ),
        migrations.AlterField(
            "submission",
            "sample_key",
            models.CharField(db_index=True, editable=False, max_length=64, null=True),
        ),
    ]
