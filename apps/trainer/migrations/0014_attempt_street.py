from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("trainer", "0013_decisions_by_path")]

    operations = [
        migrations.RemoveIndex("attempt", "attempts_by_leak"),
        migrations.AddField(
            "attempt",
            "street",
            models.CharField(max_length=5, blank=True, default=""),
            preserve_default=False,
        ),
        migrations.AlterField("attempt", "depth_band", models.CharField(max_length=12, blank=True)),
        migrations.AddIndex(
            "attempt",
            models.Index(
                fields=[
                    *("player", "unit", "street", "depth_band", "position", "spot", "mistake"),
                    *("cost", "timed_out"),
                ],
                name="attempts_by_leak",
            ),
        ),
    ]
