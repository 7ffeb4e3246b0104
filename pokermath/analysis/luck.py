"""What a player's all-ins won, against what their cards were worth."""

from statistics import fmean

from pokermath.equity.calculator import calculate_equity
from pokermath.histories.hand import Hand
from pokermath.table.pots import settle


def expected_winnings(hand: Hand, seat: int) -> float | None:
    """Return what a seat's cards win on average, after the rake.

    It is None unless the seat was in an all-in with cards to come, and every hand in it was shown.
    The board is as it stood at the seat's last turn, even if others played on for a side pot.
    Running the rest of it twice, or cashing out, changes what was won and not what was expected.
    """
    players, dealt = hand.players, hand.players[seat].board_at_last_turn
    live = [each for each, player in enumerate(players) if not player.has_folded]
    is_known = all(players[each].cards for each in live)
    if seat not in live or len(live) < 2 or dealt == 5 or not is_known:
        return None
    stakes = hand.stakes
    live.sort(key=stakes.put_in.__getitem__)
    # If the shortest stack always wins, each seat takes just the last pot that it plays for.
    pots = settle(stakes, {each: -place for place, each in enumerate(live)}).won
    boards = {board[: 2 * dealt] for board in (hand.board, *hand.other_boards)}
    expected = sum(
        pots[shortest] * _equity(hand, seat, live[place:], live[:place], boards)
        for place, shortest in enumerate(live[: live.index(seat) + 1])
        if pots[shortest]
    )
    return expected * (1 - hand.rake / hand.pot)


def _equity(
    hand: Hand, seat: int, contenders: list[int], out: list[int], boards: set[str]
) -> float:
    """Return a seat's share of one pot. A bomb pot may have two boards, each for half of it."""
    if not (rivals := [hand.players[each].cards for each in contenders if each != seat]):
        return 1.0
    held, shown = hand.players[seat].cards, "".join(hand.players[each].cards for each in out)
    shares = []
    for board in boards:
        elsewhere = "".join(other for other in boards if other[:6] != board[:6])
        shares.append(calculate_equity([held, *rivals], board, shown + elsewhere).players[0].equity)
    return fmean(shares)
