"""The raise sizes that regulars use, which a tree offers where none is typed."""

from bisect import bisect

from pokermath.table.actions import ActionKind
from pokermath.table.preflop_betting import PreflopBetting

# Each size below has one entry for each band of effective stack, in big blinds.
_BANDS = 27, 45, 75
_OPENS = 2, 2, 2.2, 2.3
_BUTTON_OPENS = 2, 2, 2.3, 2.5
_SMALL_BLIND_OPENS = 3, 3, 3, 3
_OVER_A_LIMP = 3, 3, 3.5, 4
# These are multiples of the raise faced, out of position and then in position.
_THREE_BETS = (3, 3.5, 4, 4.3), (2.5, 2.8, 3, 3.2)
_FOUR_BETS = (2.2, 2.2, 2.3, 2.5), (2, 2, 2.1, 2.2)


def usual_raise(betting: PreflopBetting) -> float:
    """Return the size to raise to, in big blinds. Each limper or caller adds one more bet."""
    blind, seat, seats = betting.table.big_blind, betting.waiting[0], len(betting.put_in)
    band = bisect(_BANDS, betting.stack_at_risk / blind)
    positions = betting.table.positions
    if not betting.entered:
        if positions[seat] == "BTN" or seats == 2:
            return _BUTTON_OPENS[band]
        return (_SMALL_BLIND_OPENS if positions[seat] == "SB" else _OPENS)[band]
    raiser, callers = seat, 0
    for mover, action in betting.history:
        raiser = mover if action.is_aggressive else raiser
        callers = 0 if action.is_aggressive else callers + (action.kind is ActionKind.CALL)
    if not betting.raises:
        return _OVER_A_LIMP[band] + callers - 1
    has_position = (seat - betting.opener) % seats > (raiser - betting.opener) % seats
    multiple = (_THREE_BETS if betting.raises == 1 else _FOUR_BETS)[has_position][band]
    if betting.raises == 1 and positions[raiser] == "SB" and has_position:
        multiple = min(multiple, 3)  # the small blind's open is already large
    return round(2 * (multiple + callers) * betting.bet_faced / blind) / 2
