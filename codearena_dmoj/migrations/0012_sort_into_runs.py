"""Apart from its neighbours, as PostgreSQL cannot change a table's rows and shape in one transaction."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Min, OuterRef, Subquery

from codearena_dmoj.models.old_runs import sort_into_runs


def forwards(apps: Any, _: object) -> None:
    submissions, transcripts, runs = _tables(apps)
    asked = transcripts.objects.exclude(run=None)
    of_transcript = Subquery(asked.filter(submission=OuterRef("pk")).values("run"))
    submissions.objects.filter(pk__in=asked.values("submission")).update(run=of_transcript)
    sort_into_runs(submissions.objects.all(), runs)


def backwards(apps: Any, _: object) -> None:
    submissions, transcripts, _runs = _tables(apps)
    transcripts.objects.update(run=Subquery(submissions.objects.filter(pk=OuterRef("pk")).values("run")))
    keys = submissions.objects.exclude(sample_key=None).values_list("sample_key")
    for key, first, _count in list(keys.annotate(Min("pk"), count=Count("pk")).filter(count__gt=1)):
        submissions.objects.filter(sample_key=key, pk__gt=first).update(sample_key=None)


def _tables(apps: Any) -> list[Any]:
    return [apps.get_model("codearena", name) for name in ("Submission", "Transcript", "Run")]


class Migration(migrations.Migration):
    dependencies = [("codearena", "0011_runs")]

    operations = [migrations.RunPython(forwards, backwards)]
