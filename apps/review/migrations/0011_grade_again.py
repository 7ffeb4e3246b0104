"""Trees now have flat calls, and go past 40 bb, so stored decisions are graded again.

Each grade stands until a new one replaces it.
"""

from typing import Any

from django.db import migrations


def grade_again(apps: Any, _: Any) -> None:
    decisions = apps.get_model("review", "RealDecision").objects
    too_deep = decisions.filter(reason="Deeper than 40 bb")
    hands = apps.get_model("hands", "StoredHand").objects
    hands.filter(pk__in=too_deep.values("hand")).update(is_planned=False)
    too_deep.delete()
    decisions.exclude(cost=None).update(is_stale=True)
    apps.get_model("hands", "Tournament").objects.filter(grading="done").update(grading="going")


class Migration(migrations.Migration):
    dependencies = [("review", "0010_drop_lanes"), ("hands", "0004_cash")]
    operations = [migrations.RunPython(grade_again, migrations.RunPython.noop)]
