from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("review", "0003_requeue"), ("trainer", "0009_postflop_tables")]

    operations = [
        migrations.AddField("tournament", "printed", models.JSONField(default=dict)),
        migrations.AddField("tournament", "typed", models.JSONField(default=dict)),
        migrations.AddField(
            "tournament", "unit", models.CharField(blank=True, default="bb", max_length=10)
        ),
        migrations.AddField("storedhand", "left", models.PositiveIntegerField(default=0)),
        migrations.AddField("storedhand", "is_bust", models.BooleanField(default=False)),
        migrations.AddField("decision", "is_stale", models.BooleanField(default=False)),
        migrations.CreateModel(
            name="DrilledMistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("decision", models.ForeignKey(on_delete=models.CASCADE, to="review.decision")),
                ("review", models.OneToOneField(on_delete=models.CASCADE, to="trainer.review")),
            ],
        ),
    ]
