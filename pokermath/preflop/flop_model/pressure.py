"""How prizes, bounties and rake change what it is worth to play a pot for all the chips."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from pokermath.kernels.arrays import Floats
from pokermath.table.pots import settle
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.value import Valuation

RISK, REWARD, RAKE = range(3)
_USUAL_BETS = (
    1.5  # in pots, from each player. The rake on these stands for the rake on all later bets
)
_MOST_CHANGE = 2.0  # as a logarithm. A chip that is worth more or less than this is taken at this
_NOTHING = 1e-9


@dataclass(frozen=True)
class Pressure:
    """For chips alone, everything here is 0."""

    # [side, figure]. RISK and REWARD are the logarithms of what a chip that is lost or won in an
    # all-in is worth, against a chip in the pot. RAKE is in pots.
    figures: Floats
    flip: Floats  # [seat]: what it gains if the two flip for their stacks, and not just for the pot


def pressure_on(betting: PreflopBetting, pair: tuple[int, ...], valuation: Valuation) -> Pressure:
    """`pair` has two seats with chips behind. Any third seat in the pot is taken to lose."""
    table, figures = betting.table, np.zeros((2, 3))
    if not (table.prizes or table.bounties or table.rake):
        return Pressure(figures, np.zeros(len(table.stacks)))
    stack = min(map(betting.behind, pair))
    checked, all_in = (_worth_after(betting, pair, bets, valuation) for bets in (0, stack))
    if table.rake:
        bet = _worth_after(betting, pair, min(stack, _USUAL_BETS * betting.pot), valuation)
        figures[:, RAKE] = (checked - bet)[0].sum() * table.big_blind / betting.pot
    for side, seat in enumerate(() if table.rake else pair):
        (won, lost), (doubled, bust) = (each[[side, 1 - side], seat] for each in (checked, all_in))
        if (swing := won - lost) > _NOTHING * valuation.big_blind_worth:
            ratios = np.array([lost - bust, doubled - won]) / stack / (swing / betting.pot)
            figures[side, :RAKE] = np.log(np.maximum(ratios, _NOTHING)).clip(
                -_MOST_CHANGE, _MOST_CHANGE
            )
    return Pressure(figures, (all_in - checked).mean(axis=0) / valuation.big_blind_worth)


def _worth_after(
    betting: PreflopBetting, pair: tuple[int, ...], bets: float, valuation: Valuation
) -> Floats:
    """Return each seat's worth as [side that wins, seat], once both have bet this much more."""
    put_in = (
        (most if bets >= most - chips else chips + bets) if seat in pair else chips
        for seat, (chips, most) in enumerate(zip(betting.put_in, betting.most_in, strict=True))
    )
    stakes, last = replace(betting, put_in=tuple(put_in)).stakes, dict.fromkeys(betting.live, 0)
    outcomes = (settle(stakes, last | {won: 2, lost: 1}) for won, lost in (pair, pair[::-1]))
    return np.array([valuation.worth(outcome) for outcome in outcomes])
