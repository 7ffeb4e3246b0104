"""One point of a solved hand, as the API gives it."""

from dataclasses import asdict

import numpy as np

from apps.jobs.kinds import Json
from pokermath.cards.combos import COMBO_NAMES
from pokermath.postflop.browse.solved_node import SolvedNode

_DIGITS = 6


def node_reply(here: SolvedNode) -> Json:
    reply: Json = {
        "reached": here.chance_from_start,
        "players": [asdict(figures) for player in range(2) if (figures := here.figures(player))],
        "hands": [],
        "actions": [],
    }
    if decision := here.decision:
        combos = np.flatnonzero(here.can_be_held[decision.seat])
        frequencies, evs = (
            each[:, combos].round(_DIGITS).tolist() for each in (decision.frequencies, decision.evs)
        )
        reply["hands"] = [COMBO_NAMES[combo] for combo in combos]
        reply["actions"] = [
            {
                "action": action.kind,
                "amount": int(action.amount),
                "frequency": share,
                "frequencies": by_hand,
                "evs": own_evs,
            }
            for action, share, by_hand, own_evs in zip(
                decision.actions, here.mix(), frequencies, evs, strict=True
            )
        ]
    return reply
