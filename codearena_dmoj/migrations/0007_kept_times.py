from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("codearena", "0006_scoring_index"),
    ]

    operations = [
        migrations.AlterField(
            model_name="submission",
            name="time_state",
            field=models.CharField(
                blank=True,
                choices=[("", "Final"), ("rough", "Rough"), ("queued", "Queued"), ("kept", "Kept")],
                db_index=True,
                max_length=6,
            ),
        ),
    ]
