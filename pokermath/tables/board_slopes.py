"""Builds board_slopes.npz from every board, for one combo of each class against every other combo."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_RANKS, COMBO_CLASS, COMBO_COUNT, COMBO_MASKS
from pokermath.cards.deck import BOARD_SIZE, mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.equity.tables.board_slopes import TABLE_PATH
from pokermath.equity.tables.two_way import BOARDS_PER_MATCHUP, STORED_COMBOS
from pokermath.kernels.arrays import Integers, Masks
from pokermath.kernels.jit import kernel


def rebuild() -> None:
    # [rank, own class, their combo]: wins less losses, each board counting once for each such card.
    leads = np.zeros((13, CLASS_COUNT, COMBO_COUNT))
    for ranks in combinations_with_replacement(range(13), BOARD_SIZE):
        counts = Counter(ranks)
        ways = (
            combinations(range(4 * rank, 4 * rank + 4), count) for rank, count in counts.items()
        )
        lead = np.zeros((CLASS_COUNT, COMBO_COUNT), np.int32)
        for cards in product(*ways):
            board = mask_of(sum(cards, ()))
            _add_board(rank_hands(COMBO_MASKS | board), COMBO_MASKS, board, lead)
        for rank, count in counts.items():
            leads[rank] += count * lead

    with_rank = leads @ np.eye(CLASS_COUNT)[COMBO_CLASS] / (2 * BOARDS_PER_MATCHUP)
    held = np.eye(13)[CLASS_RANKS].sum(axis=1).T
    share_of_deck = (4 - held[:, :, None] - held[:, None, :]) / 48
    slopes = with_rank - share_of_deck * with_rank.sum(axis=0)
    np.savez_compressed(TABLE_PATH, slopes=slopes.astype(np.float16))


@kernel
def _add_board(strengths: Integers, masks: Masks, board: int, lead: Integers) -> None:
    """Add 1 to `lead[own class, their combo]` for a win on this board, and take 1 for a loss."""
    for hand, combo in enumerate(STORED_COMBOS):
        if masks[combo] & board:
            continue
        own, taken = strengths[combo], board | masks[combo]
        for other in range(COMBO_COUNT):
            is_dealt = masks[other] & taken == 0
            lead[hand, other] += is_dealt * ((own > strengths[other]) - (own < strengths[other]))
