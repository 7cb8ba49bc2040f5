from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("codearena", "0012_sort_into_runs")]

    operations = [
        migrations.RemoveField("transcript", "run"),
        migrations.AddIndex(
            "submission",
            models.Index(
                fields=[
                    *("account", "problem", "language", "run"),
                    *("is_solved", "verdict", "is_hidden", "not_counted", "passed_in_a_row"),
                ],
                name="codearena_submission_slices",
            ),
        ),
    ]
