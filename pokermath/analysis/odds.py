"""The price of a real call, and a real hand's equity against the ranges that it faces."""

from collections.abc import Iterator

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


def rivals_at(moment: Moment) -> list[int]:
    """Return the seats that a hand is up against.

    Before the flop, a seat counts once it has chosen to play or is all-in.
    """
    betting = moment.before
    return [
        seat
        for seat in betting.live
        if seat != moment.seat
        and (moment.street or seat in betting.entered or betting.is_all_in(seat))
    ]


def rivals_met(moment: Moment) -> list[int]:
    """Return the rivals who would see a showdown if nobody but the actor put in any more.

    That is how a call is priced, so its equity mustn't count those who have still to answer the bet.
    """
    betting, rivals = moment.before, rivals_at(moment)
    level = min(max(betting.put_in), betting.most_in[moment.seat])
    met = [seat for seat in rivals if betting.is_all_in(seat) or betting.put_in[seat] >= level]
    return met or rivals


def equity_against(moment: Moment, cards: Cards, ranges: Floats, board: Cards) -> float | None:
    """Return the share of the pot that a hand would win after a call. `ranges` is [seat, combo].

    Each side pot counts by its size, since a short all-in can take only the main pot.
    """
    won = total = 0.0
    for chips, seats in _pots_after_a_call(moment):
        equity = _equity(cards, [Range(ranges[seat]) for seat in seats], board)
        if equity is None:
            return None
        won, total = won + chips * equity, total + chips
    return won / total if total else None


def _pots_after_a_call(moment: Moment) -> Iterator[tuple[float, list[int]]]:
    """Yield the main pot and then each side pot, with the rivals who can win it."""
    betting, rivals, put_in = moment.before, rivals_met(moment), list(moment.before.put_in)
    own = put_in[moment.seat] = min(max(put_in), betting.most_in[moment.seat])
    reaches = {seat: min(put_in[seat], own) if betting.is_all_in(seat) else own for seat in rivals}
    below = 0.0
    for level in sorted(set(reaches.values())):
        up_to = betting.dead + sum(min(chips, level) for chips in put_in)
        yield up_to - below, [seat for seat in rivals if reaches[seat] >= level]
        below = up_to


def _equity(cards: Cards, theirs: list[Range], board: Cards) -> float | None:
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
