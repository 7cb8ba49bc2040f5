from typing import Any

from django.db import migrations, models
from django.db.models import F


def decided_in_the_admin(connection: Any) -> list[str]:
    """In SQL, as the standalone commands do not load the admin."""
    if "django_admin_log" not in connection.introspection.table_names():
        return []
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT DISTINCT object_id FROM django_admin_log JOIN django_content_type kind "
            "ON kind.id = content_type_id WHERE app_label = 'codearena' AND model = 'problem' "
            "AND (change_message = 'Ranked.' OR change_message LIKE %s)",
            ['%"Held out"%'],
        )
        return [pk for (pk,) in cursor.fetchall()]


def hold_out_warned_problems(apps: Any, schema_editor: Any) -> None:
    """The rest of the review needs the bundles, so the next command does it."""
    problems = apps.get_model("codearena", "Problem").objects
    problems.exclude(tests_hash="").filter(is_enrolled=False).update(is_reviewed=False)
    by_a_curator = problems.exclude(held_out="").exclude(held_out__startswith="no reference solution passes")
    by_a_curator.update(is_curated=True)
    for pk in decided_in_the_admin(schema_editor.connection):
        problems.filter(pk=pk).update(is_curated=True)
    warned = problems.filter(held_out="", is_curated=False).exclude(warning="")
    warned.update(held_out=F("warning"), scored_with="")


class Migration(migrations.Migration):
    dependencies = [
        ("codearena", "0007_kept_times"),
    ]

    operations = [
        migrations.AddField(
            model_name="problem",
            name="is_curated",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="problem",
            name="is_reviewed",
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.RunPython(hold_out_warned_problems, migrations.RunPython.noop),
        migrations.RemoveField(model_name="problem", name="warning"),
        migrations.CreateModel(
            name="Skip",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("dataset", models.CharField(max_length=60)),
                ("task_id", models.CharField(max_length=128)),
                ("reason", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("dataset", "task_id"), name="codearena_skip_name")
                ],
            },
        ),
    ]
