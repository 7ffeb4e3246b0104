"""Every seat's range through a real hand, as each move narrows it.

A solver puts a hand wholly in a range or wholly out of it, however slightly one action wins. A river
that is solved from several such ranges knows far too much, such as that a player can't have a set. So
ranges stay as solved for the rest of their street, and go on to the next one with soft edges.
"""

from typing import NamedTuple

import numpy as np

from pokermath.analysis import assumed_ranges
from pokermath.cards.combos import COMBO_CLASS, COMBO_COUNT, unblocked
from pokermath.cards.deck import mask_of
from pokermath.decisions import Decision
from pokermath.histories.played import Moment, PlayedHand
from pokermath.kernels.arrays import Floats

# The solution's own frequencies keep this much weight, since they hold its balance of value and bluffs.
_AS_SOLVED = 0.5
# Any hand makes any move this often. It is lost in rounding, until a later move needs such a hand.
_SLIP = 0.002
_HALVINGS = 30


class Narrowing(NamedTuple):
    """How often each combo makes a move."""

    solved: Floats
    soft: Floats

    @classmethod
    def by(cls, decision: Decision, played: int, dealt: Floats, margin: float) -> "Narrowing":
        """The arguments are those of `with_soft_edge`."""
        both = decision.frequencies[played], with_soft_edge(decision, played, dealt, margin)
        return cls(*(each if len(each) == COMBO_COUNT else each[COMBO_CLASS] for each in both))


def with_soft_edge(decision: Decision, played: int, dealt: Floats, margin: float) -> Floats:
    """Return how often each hand takes an action, if those within `margin` of the edge partly do.

    `margin` is in the unit of the EVs. `dealt[hand]` is the range that gets here, and the same share of
    it takes the action as in the solution.
    """
    solved: Floats = decision.frequencies[played]
    if not margin or decision.is_locked or len(decision.actions) < 2:
        return solved
    gains = (decision.evs[played] - np.delete(decision.evs, played, 0).max(axis=0)) / (2 * margin)
    low, high = gains.min() - 1, gains.max()
    for _ in range(_HALVINGS):
        edge = (low + high) / 2
        by_gain = (gains - edge).clip(0, 1)
        low, high = (edge, high) if dealt @ by_gain > dealt @ solved else (low, edge)
    return np.asarray(_AS_SOLVED * solved + (1 - _AS_SOLVED) * by_gain)


class SeatRanges:
    """Ranges are by [seat, combo], and each is scaled so that its likeliest combo has a weight of 1."""

    def __init__(self, played: PlayedHand) -> None:
        self._played = played
        self.now = np.ones((len(played.table.stacks), COMBO_COUNT))
        self._soft = self.now.copy()

    def next_street(self) -> None:
        self.now = self._soft.copy()

    def follow(self, moment: Moment, narrowing: Narrowing) -> None:
        seat, slip = moment.seat, _SLIP if moment.street else 0
        self._keep(self.now, moment, self.now[seat] * narrowing.solved)
        self._keep(self._soft, moment, self._soft[seat] * np.maximum(narrowing.soft, slip))

    def assume(self, moment: Moment) -> None:
        """A player who leaves the solution may have left it earlier too, so the soft range is used."""
        own, board = self._soft[moment.seat], self._played.board_on(moment.street)
        if moment.street:
            others = self.now[[seat for seat in moment.before.live if seat != moment.seat]]
            is_left = unblocked(mask_of(board))
            theirs = (1 / others.sum(axis=1)) @ others * is_left
            often = assumed_ranges.after_the_flop(moment, own * is_left, theirs, board)
        else:
            often = assumed_ranges.before_the_flop(moment)
        self.give(moment, own * often)

    def give(self, moment: Moment, weights: Floats) -> None:
        for ranges in self.now, self._soft:
            self._keep(ranges, moment, weights)

    def _keep(self, ranges: Floats, moment: Moment, weights: Floats) -> None:
        is_left = unblocked(mask_of(self._played.board_on(moment.street)))
        if (most := (weights * is_left).max()) > 0:
            ranges[moment.seat] = np.minimum(weights / most, 1)
