from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.problems.copies import fingerprints_of


def take_fingerprints(apps: Any, schema_editor: Any) -> None:
    """Here and now, so that no copy stays open for a while after the upgrade."""
    problem, fingerprint = (apps.get_model("codearena", name) for name in ("Problem", "Fingerprint"))
    for pk in list(problem.objects.values_list("pk", flat=True)):
        stored = problem.objects.get(pk=pk)
        try:
            has_bundle = stored.tests_hash and not stored.is_enrolled
            bundle = current_host().read_bundle(stored.code) if has_bundle else None
        except (ValueError, BadSetUp):  # `doctor` reports it
            bundle = None
        digests = fingerprints_of(stored.statement, bundle)
        fingerprint.objects.bulk_create(fingerprint(problem=stored, digest=digest) for digest in digests)


class Migration(migrations.Migration):
    dependencies = [
        ("codearena", "0008_held_out"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fingerprint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=24)),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fingerprints",
                        to="codearena.problem",
                    ),
                ),
            ],
        ),
        migrations.RunPython(take_fingerprints, migrations.RunPython.noop),
    ]
