"""The statistics of some hands, as the API gives them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pokermath.analysis.chances import tallies_of
from pokermath.analysis.statistics import frequencies
from pokermath.histories.hand import Hand, Skipped


def statistics_json(found: Sequence[Hand | Skipped]) -> dict[str, Any]:
    """A hand that is sent twice counts once."""
    own = (each for each in found if isinstance(each, Hand) and each.hero is not None)
    hands = {(each.event.room, each.event.number, each.number): each for each in own}.values()
    counted = frequencies(Counter(tallies_of(hand)[0] for hand in hands).items())
    return {
        "hands": len(hands),
        "left_out": len(found) - len(hands),
        "bb_won": round(sum(hand.net(hand.hero or 0) / hand.big_blind for hand in hands), 6),
        "stats": {
            name: {"taken": each.taken, "chances": each.chances, "interval": each.interval}
            for name, each in counted.items()
        },
    }
