"""What a player's all-ins won, against what their cards were worth."""

from itertools import pairwise

from pokermath.equity.calculator import calculate_equity
from pokermath.histories.hand import Hand


def expected_winnings(hand: Hand, seat: int) -> float | None:
    """None unless the seat was in an all-in with cards to come, and every hand in it was shown.

    The board is as it stood at the seat's last turn, even if others played on for a side pot.
    """
    players, dealt = hand.players, hand.players[seat].board_at_last_turn
    live = [each for each, player in enumerate(players) if not player.has_folded]
    is_known = all(players[each].cards for each in live)
    if seat not in live or len(live) < 2 or dealt == 5 or not is_known:
        return None
    dead = min(hand.bb_ante, players[-1].invested)
    bets = [player.invested for player in players]
    bets[-1] -= dead
    board, expected = hand.board[: 2 * dealt], 0.0
    for floor, level in pairwise([0.0, *sorted({bets[each] for each in live})]):
        if bets[seat] < level:
            break
        pot = dead * (not floor) + sum(min(bet, level) - min(bet, floor) for bet in bets)
        rivals = [players[each].cards for each in live if each != seat and bets[each] >= level]
        out = "".join(players[each].cards for each in live if bets[each] < level)
        share = 1.0
        if rivals:
            share = calculate_equity([players[seat].cards, *rivals], board, out).players[0].equity
        expected += pot * share
    return expected
