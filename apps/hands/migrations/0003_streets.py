"""A stored hand's moves before the flop become the first of its streets."""

import json
from typing import Any

from django.db import migrations

_BATCH = 500


def convert(apps: Any, _: Any) -> None:
    hands = apps.get_model("hands", "StoredHand").objects
    ids = list(hands.values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        batch = list(hands.filter(pk__in=ids[start : start + _BATCH]))
        for stored in batch:
            hand = json.loads(stored.text)
            hand["streets"] = [[_move(hand, **move) for move in hand.pop("preflop")]]
            stored.text = json.dumps(hand, separators=(",", ":"))
        hands.bulk_update(batch, ["text"])


def _move(hand: dict[str, Any], seat: int, kind: str, amount: float) -> list[Any]:
    antes = hand["ante"] + hand["bb_ante"] * (seat == len(hand["players"]) - 1)
    is_all_in = kind == "raise" and amount + antes >= hand["players"][seat]["stack"] - 0.01
    return [seat, {"kind": "allin" if is_all_in else kind, "amount": amount}]


class Migration(migrations.Migration):
    dependencies = [("hands", "0002_original")]

    operations = [migrations.RunPython(convert, migrations.RunPython.noop)]
