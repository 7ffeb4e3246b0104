"""Every street is now graded, so each stored hand is planned again.

Each grade stands until a new one replaces it.
"""

from typing import Any

from django.db import migrations


def plan_again(apps: Any, _: Any) -> None:
    apps.get_model("hands", "StoredHand").objects.update(is_planned=False)
    apps.get_model("hands", "Tournament").objects.filter(grading="done").update(grading="going")
    # These graded one decision each. The rows say what is left, so new ones are queued.
    apps.get_model("jobs", "Job").objects.filter(kind="tournaments").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0012_streets"),
        ("hands", "0005_stars_and_notes"),
        ("jobs", "0006_background"),
    ]
    operations = [migrations.RunPython(plan_again, migrations.RunPython.noop)]
