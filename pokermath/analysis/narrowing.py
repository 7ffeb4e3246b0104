"""Every seat's range through a real hand, as each move narrows it.

A solver puts a hand wholly in a range or wholly out of it, however slightly one action wins. A river
that is solved from several such ranges knows far too much, such as that a player can't have a set. So
ranges stay as solved for the rest of their street, and go on to the next one with soft edges.
"""

from typing import NamedTuple

import numpy as np

from pokermath.analysis import assumed_ranges
from pokermath.analysis.grading import SEVERITIES, model_errors
from pokermath.analysis.range_errors import leaning
from pokermath.cards.combos import COMBO_CLASS, COMBO_COUNT, sum_by_class, unblocked
from pokermath.cards.deck import Cards, mask_of
from pokermath.decisions import Decision
from pokermath.histories.played import Moment, PlayedHand
from pokermath.kernels.arrays import Floats
from pokermath.postflop.browse.solved_node import SolvedNode
from pokermath.preflop.solver.assumed_ranges import RARE

# The solution's own frequencies keep this much weight, since they hold its balance of value and bluffs.
_AS_SOLVED = 0.5
# A hand that the solution bets or raises after the flop only checks or calls this often, if that pays.
_SLOW_PLAYED = 0.25
# After the flop, a range's edge is soft by what an inaccuracy can cost, in pots.
_LOOSE_PLAY = SEVERITIES["mistake"]
# The solution's range for an action isn't trusted if few hands take it, and is fully if enough do.
_TRUSTED = RARE / 2, 2 * RARE
_HALVINGS = 30


class Narrowing(NamedTuple):
    """How often each combo makes a move."""

    solved: Floats
    soft: Floats
    trust: float = 1.0  # the share of the range that comes of these. The rest is assumed

    @classmethod
    def before_the_flop(cls, decision: Decision, played: int, held: Floats) -> "Narrowing":
        """`held[combo]` is the range that gets here."""
        margin = float(model_errors(decision)[played].min())
        soft = with_soft_edge(decision, played, sum_by_class(held), margin)
        return cls(decision.frequencies[played, COMBO_CLASS], soft[COMBO_CLASS])

    @classmethod
    def after_the_flop(cls, here: SolvedNode, played: int, seen: Cards) -> "Narrowing":
        """`seen` has any cards that the seat is known not to hold."""
        decision = here.decision
        assert decision
        dealt, solved = here.weights[decision.seat], decision.frequencies[played]
        margin = _LOOSE_PLAY * here.pot_worth(decision.seat)
        soft = with_soft_edge(decision, played, dealt, margin)
        if not decision.actions[played].is_aggressive:
            bolder = decision.frequencies[played + 1 :].sum(axis=0)
            soft = np.maximum(soft, _SLOW_PLAYED * bolder * (decision.evs[played] >= 0))
        possible = dealt * unblocked(mask_of(seen))
        share = possible @ solved / (possible.sum() or 1)
        return cls(solved, soft, float(np.interp(share, _TRUSTED, (0, 1))))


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

    def copy(self) -> "SeatRanges":
        other = SeatRanges(self._played)
        other.now, other._soft = self.now.copy(), self._soft.copy()
        return other

    def lean(self, seats: tuple[int, ...], street: int, lean: float) -> None:
        """As a street starts, make one of its two ranges a little stronger and the other weaker."""
        both = list(seats)
        board = self._played.board_on(street)
        self._soft[both] = self.now[both] = leaning(self.now[both], board, lean)

    def next_street(self) -> None:
        self.now = self._soft.round(2)

    def round(self) -> None:
        """A solve starts from rounded ranges, which are short enough for a link and quick to solve."""
        self.now = self.now.round(2)

    def follow(self, moment: Moment, narrowing: Narrowing) -> None:
        self._keep(self.now, moment, self.now[moment.seat] * narrowing.solved)
        self._keep(self._soft, moment, self._soft[moment.seat] * narrowing.soft)

    def assume(self, moment: Moment, narrowing: Narrowing | None = None) -> None:
        """A player who leaves the solution may have left it earlier too, so the soft range is used."""
        own, board = self._soft[moment.seat], self._played.board_on(moment.street)
        is_left = unblocked(mask_of(board))
        if moment.street:
            others = self.now[[seat for seat in moment.before.live if seat != moment.seat]]
            theirs = (1 / others.sum(axis=1)) @ others * is_left
            weights = own * assumed_ranges.after_the_flop(moment, own * is_left, theirs, board)
        else:
            weights = own * assumed_ranges.before_the_flop(moment)
        if narrowing and narrowing.trust:
            solved = self.now[moment.seat] * narrowing.solved
            solved *= (weights @ is_left) / (solved @ is_left or 1)
            weights += narrowing.trust * (solved - weights)
        self.give(moment, weights)

    def give(self, moment: Moment, weights: Floats) -> None:
        """It is rounded as its text is, so giving an assumed range back changes nothing."""
        self._keep(self.now, moment, weights)
        self._soft[moment.seat] = self.now[moment.seat] = self.now[moment.seat].round(2)

    def _keep(self, ranges: Floats, moment: Moment, weights: Floats) -> None:
        is_left = unblocked(mask_of(self._played.board_on(moment.street)))
        if (most := (weights * is_left).max()) > 0:
            ranges[moment.seat] = np.minimum(weights / most, 1)
