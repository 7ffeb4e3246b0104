"""The running sums that every method of counting equity adds to."""

from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT
from pokermath.cards.deck import CARD_AT
from pokermath.cards.suits import RENAMED_CARDS
from pokermath.kernels.arrays import Floats, Integers, Masks
from pokermath.kernels.bits import lowest_position
from pokermath.kernels.jit import kernel

# A pot of this many parts splits evenly between any number of players up to ten.
POT = 2520


class Tally(NamedTuple):
    """Each is a sum over showdowns, by the weight of the deal, with a row for each player."""

    dealt: Floats  # [player, class]
    pots: Floats  # [player, class]: the share of the pot won, in parts of POT
    wins: Floats
    ties: Floats
    pots_by_card: Floats  # [player, card]: pots won when the card is among those to come


class SweepSums(NamedTuple):
    """A slot for every combo that anyone holds, and the opposing weight that each has met."""

    cards: Integers  # [slot, 2]
    weights: Floats  # [player, slot], as are the rest
    beaten: Floats
    not_lost_to: Floats
    pots: Floats


def empty_tally(players: int) -> Tally:
    return Tally(
        dealt=np.zeros((players, CLASS_COUNT)),
        pots=np.zeros((players, CLASS_COUNT)),
        wins=np.zeros(players),
        ties=np.zeros(players),
        pots_by_card=np.zeros((players, 52)),
    )


def add_to(tally: Tally, other: Tally) -> None:
    for own, added in zip(tally, other, strict=True):
        own += added


def spread_over_suits(tally: Tally, renamings: Integers) -> None:
    """Share out what was counted on one runout among all the runouts that it stood for."""
    if len(renamings) > 1:
        tally.pots_by_card[:] = tally.pots_by_card[:, RENAMED_CARDS[renamings]].mean(axis=1)


@kernel
def credit_cards(pots_by_card: Floats, runouts: Masks, pots: Floats) -> None:
    """Add one player's pots on each runout to every card in it."""
    for lane in range(len(runouts)):
        cards = runouts[lane]
        while cards:
            pots_by_card[CARD_AT[lowest_position(cards)]] += pots[lane]
            cards &= cards - 1
