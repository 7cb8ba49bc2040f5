from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def mark_all_changed(apps: Any, schema_editor: Any) -> None:
    """The next rescoring then fills the new table."""
    problem, change = (apps.get_model("codearena", name) for name in ("StoredProblem", "Change"))
    origins = problem.objects.values_list("origin", flat=True).distinct()
    change.objects.bulk_create([change(origin=origin) for origin in origins], 500)


class Migration(migrations.Migration):
    dependencies = [
        ("codearena", "0020_contest_runs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ledger",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=8)),
                ("records", models.BinaryField()),
                ("phrases", models.TextField(help_text="The texts that the records refer to, in JSON.")),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="codearena.storedproblem",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["kind", "problem"], name="codearena_ledger_kind")],
            },
        ),
        migrations.RunPython(mark_all_changed, migrations.RunPython.noop),
    ]
