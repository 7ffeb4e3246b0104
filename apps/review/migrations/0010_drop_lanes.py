from typing import Any

from django.db import migrations


def drop_lanes(apps: Any, _: Any) -> None:
    """Each decision that is still waiting will get a job of its own."""
    apps.get_model("jobs", "Job").objects.filter(is_background=True).delete()


class Migration(migrations.Migration):
    dependencies = [("review", "0009_missed_hand"), ("jobs", "0006_background")]

    operations = [
        migrations.RemoveField("realdecision", "lane"),
        migrations.RunPython(drop_lanes, migrations.RunPython.noop),
    ]
