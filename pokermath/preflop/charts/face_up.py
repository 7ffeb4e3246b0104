"""Sklansky-Chubukov numbers: how deep a shove beats a fold, even with the cards face up."""

from functools import cache

import numpy as np

from pokermath.cards.combos import COMBO_MASKS
from pokermath.equity.tables.two_way import BOARDS_PER_MATCHUP, STORED_COMBOS, combo_wins


@cache
def sklansky_chubukov() -> tuple[float, ...]:
    """By class, in big blinds before posting, with no ante. Aces have no limit.

    The big blind picks whichever is worse for the shover, so a shove of S is worth the mean of
    min(1, S * edge) over their combos. That is the least, over every number of callers taken from
    the strongest down, of a straight line in S; the first line to reach a fold's -0.5 sets the limit.
    """
    wins, limits = combo_wins(), []
    for combo in STORED_COMBOS:
        others = COMBO_MASKS & COMBO_MASKS[combo] == 0
        edges = np.sort(wins[combo, others] - wins[others, combo]) / BOARDS_PER_MATCHUP
        lost_per_blind = -edges.cumsum()
        folders = np.arange(len(edges))[::-1]
        falling = lost_per_blind > 0
        stacks = (folders + len(edges) / 2)[falling] / lost_per_blind[falling]
        limits.append(float(stacks.min(initial=np.inf)))
    return tuple(limits)
