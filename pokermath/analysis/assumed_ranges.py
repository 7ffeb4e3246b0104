"""Ranges for real actions that no solution can speak for.

These are actions that a solution almost never takes, and any in a pot with too many players to solve.
Each function returns how often a sensible player would take the action with each combo.
"""

from functools import cache

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, COMBO_CLASS
from pokermath.cards.deck import Cards
from pokermath.equity.exact.sweep import combo_equities
from pokermath.histories.played import Moment
from pokermath.kernels.arrays import Floats
from pokermath.preflop.game import usual_opening_share
from pokermath.ranges import ranked_hands
from pokermath.table.actions import ActionKind

# Shares of all hands before the flop, by the number of raises that are faced.
_RAISES, _CALLS = (0.2, 0.09, 0.04), (0.5, 0.28, 0.12, 0.05)
_BIG_BLIND_CALLS, _SHORT_STACK = 0.55, 15
_PREMIUM = 0.04
_SLOW_PLAYED = 0.4  # how often one of the best hands only checks or calls
_BEST = 0.1  # of a range, after the flop
_LOOSE_CALLS = 0.1  # how often any other hand calls
_VALUE_BETS = 0.4  # of a range, for the smallest bet


def before_the_flop(moment: Moment) -> Floats:
    betting, kind = moment.before, moment.action.kind
    raises = sum(action.is_aggressive for _, action in betting.history)
    if moment.action.is_aggressive:
        share = _RAISES[min(raises, len(_RAISES) - 1)]
        if len(betting.history) == sum(
            action.kind is ActionKind.FOLD for _, action in betting.history
        ):
            share = usual_opening_share(len(betting.waiting) - 1)
        is_short = betting.most_in[moment.seat] < _SHORT_STACK * betting.big_blind
        return _top(2 * share if is_short and raises else share)
    share = 1.0 if kind is ActionKind.CHECK else _CALLS[min(raises, len(_CALLS) - 1)]
    own = [action for seat, action in betting.history if seat == moment.seat]
    has_straddled = not own and betting.put_in[moment.seat] - betting.floor > betting.big_blind
    if raises == 1 and (has_straddled or moment.seat == len(betting.put_in) - 1):
        share = _BIG_BLIND_CALLS
    could_raise = betting.all_in is not None and raises < 3
    return _top(share) - could_raise * (1 - _SLOW_PLAYED) * _top(min(_PREMIUM, share / 3))


@cache
def _top(share: float) -> Floats:
    by_class = np.zeros(CLASS_COUNT)
    for hand in ranked_hands():
        by_class[hand.index] = hand.cumulative_share <= share + 1e-9
    return np.asarray(by_class[COMBO_CLASS])


def after_the_flop(moment: Moment, own: Floats, theirs: Floats, board: Cards) -> Floats:
    """Hands are ranked by their equity against `theirs`, which is all the opposing ranges together.

    A caller goes on with just enough of the best hands that bluffs can't profit. A bettor has those
    of the best hands that are ahead when called, and enough bluffs to make a bluff-catcher indifferent.
    """
    betting, rivals = moment.before, len(moment.before.live) - 1
    equities, their_equities = equities_of(own, theirs, board)
    better = share_ahead(own, equities)

    owed = betting.call.amount + betting.floor - betting.put_in[moment.seat]
    if not moment.action.is_aggressive:
        goes_on = better < (1 - owed / moment.pot) / rivals**0.5 if owed else True
        is_slow_play = (better < _BEST / (1 + bool(owed))) & (betting.all_in is not None)
        return np.where(is_slow_play, _SLOW_PLAYED, np.where(goes_on, 1.0, _LOOSE_CALLS))
    at_risk = max(betting.most_in[seat] for seat in betting.live if seat != moment.seat)
    bet = min(moment.action.amount, at_risk - betting.floor)
    size = max(bet - betting.bet_faced, 0) / (moment.pot + owed)
    is_value = better < _VALUE_BETS / (1 + size) / (1 + bool(owed)) / rivals**0.5
    calling = theirs * (share_ahead(theirs, their_equities) < 1 / (1 + size))
    if own @ (is_ahead := is_value & (equities_of(own, calling, board)[0] >= 0.5)):
        is_value = is_ahead
    # With cards to come, a hand with more equity makes a better bluff. On the river, the worst do.
    bluffs = ~is_value * (equities if len(board) < 5 else better**2)
    wanted = (own @ is_value) * size / (1 + size)
    return np.where(is_value, 1.0, np.minimum(bluffs * wanted / max(own @ bluffs, 1e-9), 1))


def equities_of(own: Floats, theirs: Floats, board: Cards) -> Floats:
    return np.nan_to_num(combo_equities(np.array([own, theirs]), board)).round(6)


def share_ahead(weights: Floats, equities: Floats) -> Floats:
    """Return, for each combo, the share of its range that has more equity."""
    order = np.argsort(-equities)
    above = (weights[order].cumsum() - weights[order]) / (weights.sum() or 1)
    return np.asarray(above[np.searchsorted(-equities[order], -equities)])  # ties stay together
