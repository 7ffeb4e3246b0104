from typing import Any

from django.db import migrations


def requeue(apps: Any, _: Any) -> None:
    """Decisions that were given up after a fault of the site's own are graded after all."""
    dropped = apps.get_model("review", "Decision").objects.filter(
        reason__startswith="Its solve was cut off"
    )
    apps.get_model("review", "Tournament").objects.filter(
        pk__in=dropped.values("tournament"), grading="done"
    ).update(grading="going")
    dropped.update(reason="", lane=None, tries=0)


class Migration(migrations.Migration):
    dependencies = [("review", "0002_retry")]

    operations = [migrations.RunPython(requeue, migrations.RunPython.noop)]
