from typing import Any

from django.db import migrations, models


def mark_time_outs(apps: Any, _: Any) -> None:
    """Mark the reviews of hands that ran out of time and were never answered wrongly."""
    attempts, reviews = (apps.get_model("trainer", name).objects for name in ("Attempt", "Review"))

    def hands(found: Any) -> set[tuple[int, int, str, str]]:
        rows = found.values_list("player", "table", "decision", "unit", "hand", "cards")
        return {
            (player, table, decision, cards if unit == "pot" else hand)
            for player, table, decision, unit, hand, cards in rows
        }

    late = attempts.filter(timed_out=True)
    wrong = attempts.filter(player__in=late.values("player"), timed_out=False, cost__gt=0)
    for player, table, decision, hand in hands(late) - hands(wrong):
        reviews.filter(player=player, table=table, decision=decision, hand=hand).update(
            timed_out=True
        )


class Migration(migrations.Migration):
    dependencies = [("trainer", "0009_postflop_tables")]

    operations = [
        migrations.AddField("review", "timed_out", models.BooleanField(default=False)),
        migrations.RunPython(mark_time_outs, migrations.RunPython.noop),
    ]
