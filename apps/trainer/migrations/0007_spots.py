from django.db import migrations, models
from django.db.migrations.state import StateApps


def name_old_spots(apps: StateApps, _: object) -> None:
    """Every earlier drill was shove-or-fold, so a call faced a shove."""
    apps.get_model("trainer", "Attempt").objects.filter(action="call").update(spot="shove")


class Migration(migrations.Migration):
    dependencies = [
        ("trainer", "0006_size_old_rounds"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="attempt",
            name="attempts_by_leak",
        ),
        migrations.AddField(
            model_name="attempt",
            name="spot",
            field=models.CharField(default="first", max_length=8),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="mistake",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.RunPython(name_old_spots, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                fields=[
                    "player",
                    "unit",
                    "depth_band",
                    "position",
                    "spot",
                    "mistake",
                    "cost",
                    "timed_out",
                ],
                name="attempts_by_leak",
            ),
        ),
    ]
