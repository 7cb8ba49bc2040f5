from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("codearena", "0016_published_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="submission",
            name="jury_message",
            field=models.TextField(blank=True, help_text="What a checker said as it failed. For curators."),
        ),
        migrations.AddField(
            model_name="submission",
            name="partial_score",
            field=models.FloatField(blank=True, help_text="From 0 to 1, if groups have points.", null=True),
        ),
    ]
