"""Builds preflop.npz by enumerating the boards of every matchup that differs by more than suits."""

import numpy as np

from pokermath.cards.combos import COMBO_COUNT, COMBO_MASKS
from pokermath.cards.suits import RENAMED_COMBOS
from pokermath.equity.exact.by_suit import count_by_suit
from pokermath.equity.matchup import Matchup
from pokermath.equity.tables.two_way import BOARDS_PER_MATCHUP, STORED_COMBOS, TABLE_PATH
from pokermath.progress import finish
from pokermath.ranges import Range


def count_wins(combo: int, other: int) -> list[int]:
    """The boards that each of two combos wins outright."""
    hands = tuple(Range(np.arange(COMBO_COUNT) == held) for held in (combo, other))
    result = finish(count_by_suit(Matchup(hands), expected_pairings=1))
    return [round(player.win * BOARDS_PER_MATCHUP) for player in result.players]


def rebuild() -> None:
    wins = np.where(COMBO_MASKS[:, None] & COMBO_MASKS, 0, -1).astype(np.int32)
    for combo in STORED_COMBOS:
        for other in range(COMBO_COUNT):
            if wins[combo, other] < 0:
                ours, theirs = RENAMED_COMBOS[:, combo], RENAMED_COMBOS[:, other]
                wins[ours, theirs], wins[theirs, ours] = count_wins(combo, other)
    np.savez_compressed(TABLE_PATH, wins=wins[STORED_COMBOS])
