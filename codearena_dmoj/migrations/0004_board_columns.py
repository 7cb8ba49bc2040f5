from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def mark_all_changed(apps: Any, schema_editor: Any) -> None:
    """The next rescoring then fills the new table."""
    problem, change = (apps.get_model("codearena", name) for name in ("Problem", "Change"))
    origins = problem.objects.values_list("origin", flat=True).distinct()
    change.objects.bulk_create([change(origin=origin) for origin in origins], 500)


class Migration(migrations.Migration):
    dependencies = [
        ("codearena", "0003_background_command"),
    ]

    operations = [
        migrations.CreateModel(
            name="BoardColumn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "language",
                    models.CharField(blank=True, help_text="Empty for all languages.", max_length=20),
                ),
                ("copies", models.TextField(help_text="The ids of the copies that are scored as one here.")),
                ("cells", models.BinaryField()),
                (
                    "problem",
                    models.ForeignKey(
                        help_text="The first of `copies`.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="codearena.problem",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["language", "problem"], name="codearena_column_language")],
            },
        ),
        migrations.RunPython(mark_all_changed, migrations.RunPython.noop),
    ]
