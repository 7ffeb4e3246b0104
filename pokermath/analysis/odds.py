"""The price of a real call, and a real hand's equity against the ranges that it faces."""

from pokermath.cards.deck import Cards, cards_text
from pokermath.equity.calculator import calculate_equity
from pokermath.errors import InputError
from pokermath.histories.played import Moment
from pokermath.kernels.arrays import Floats
from pokermath.ranges import Range
from pokermath.table.actions import ActionKind
from pokermath.table.pots import settle
from pokermath.table.table import Table
from pokermath.value import valuation_of

_DEALS = 100_000  # against several ranges, which gives the equity to within a third of a point


def equity_against(moment: Moment, cards: Cards, ranges: Floats, board: Cards) -> float | None:
    """`ranges` is [seat, combo]. Before the flop, a seat counts once it has chosen to play."""
    betting = moment.before
    is_in = set(betting.live) if board else {seat for seat, _ in betting.history} & {*betting.live}
    if not (theirs := [Range(ranges[seat]) for seat in sorted(is_in - {moment.seat})]):
        return None
    players: list[str | Range] = [cards_text(cards), *theirs]
    try:
        if len(theirs) == 1:
            return calculate_equity(players, cards_text(board)).players[0].equity
        simulated = calculate_equity(players, cards_text(board), method="simulate", deals=_DEALS)
    except InputError:  # the ranges can't be dealt beside these cards
        return None
    return simulated.players[0].equity


def equity_needed(moment: Moment, table: Table) -> float | None:
    """Return the equity at which calling a bet breaks even, if nobody put in any more.

    It counts the prizes, the bounties and the rake.
    """
    betting, seat = moment.before, moment.seat
    bettors = [mover for mover, action in betting.history if action.is_aggressive]
    if not bettors or betting.call.kind is not ActionKind.CALL:
        return None
    worth, bettor, called = valuation_of(table).worth, bettors[-1], betting.after(betting.call)
    last = dict.fromkeys(betting.live, 0)
    fold = worth(settle(betting.stakes, {bettor: 1}))[seat]
    win, lose = (worth(settle(called.stakes, last | {won: 1}))[seat] for won in (seat, bettor))
    return float(min(max((fold - lose) / (win - lose), 0), 1)) if win > lose else None
