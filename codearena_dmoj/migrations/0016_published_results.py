from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("codearena", "0015_growth"),
    ]

    operations = [
        migrations.CreateModel(
            name="PublishedProblem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("dataset", models.CharField(db_index=True, max_length=60)),
                ("task_id", models.CharField(max_length=128)),
                ("date", models.DateField(blank=True, null=True)),
                ("difficulty", models.CharField(blank=True, max_length=60)),
                (
                    "source",
                    models.CharField(
                        blank=True, help_text="The site that first had the problem.", max_length=60
                    ),
                ),
                ("pass_rates", models.JSONField(default=dict, help_text="From 0 to 1, by the model's name.")),
            ],
        ),
    ]
