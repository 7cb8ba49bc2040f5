from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("codearena", "0005_workers"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                fields=[
                    "problem",
                    "language",
                    "account",
                    "is_solved",
                    "verdict",
                    "is_hidden",
                    "not_counted",
                    "cpu_ms",
                    "wall_ms",
                    "time_method",
                    "time_state",
                    "site_id",
                ],
                name="codearena_submission_scoring",
            ),
        ),
    ]
