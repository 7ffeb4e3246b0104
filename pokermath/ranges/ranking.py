"""The 169 starting hands in order of their equity against a random hand."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np

from pokermath.cards.combos import CLASS_NAMES, CLASS_SIZES, COMBO_COUNT
from pokermath.equity.tables.two_way import class_table


@dataclass(frozen=True)
class RankedHand:
    hand: str
    index: int  # its place in the grid
    equity: float
    win: float
    tie: float
    combos: int
    cumulative_combos: int  # with every hand above it

    @property
    def cumulative_share(self) -> float:
        return self.cumulative_combos / COMBO_COUNT


@cache
def ranked_hands() -> tuple[RankedHand, ...]:
    """Every class, best first."""
    table = class_table()
    win, tie = (
        np.average(part, axis=1, weights=table.unblocked) for part in (table.win, table.tie)
    )
    equity = win + tie / 2
    order = np.argsort(-equity)
    return tuple(
        RankedHand(
            hand=CLASS_NAMES[index],
            index=index,
            equity=float(equity[index]),
            win=float(win[index]),
            tie=float(tie[index]),
            combos=int(CLASS_SIZES[index]),
            cumulative_combos=cumulative,
        )
        for index, cumulative in zip(
            order.tolist(), CLASS_SIZES[order].cumsum().tolist(), strict=True
        )
    )


def top_classes(share: Fraction) -> list[int]:
    """Classes from the top of the ranking until at least this share of all combos is held."""
    wanted = -(-share * COMBO_COUNT // 1)
    return [hand.index for hand in ranked_hands() if hand.cumulative_combos - hand.combos < wanted]
