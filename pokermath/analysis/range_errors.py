"""How far a cost on a turn or a river may be off, because its ranges come from earlier solves.

An exact solve can turn on very little. With a few more value hands in one range, the other folds
more on the turn, and a river bluff that broke even loses a tenth of the pot. So both streets are
priced again with the ranges leaning each way, and a mistake must be one each time.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from pokermath.analysis.assumed_ranges import equities_of, share_ahead
from pokermath.analysis.grading import grade
from pokermath.analysis.reviewed import ReviewedMove
from pokermath.cards.combos import unblocked
from pokermath.cards.deck import Cards, mask_of
from pokermath.kernels.arrays import Floats

# A range's best hand gains about this share of its weight, and its worst hand loses as much. That moves
# the equity by about two points, which is more than finer solves of the earlier streets usually do.
LEAN = 0.1


def leaning(ranges: Floats, board: Cards, lean: float) -> Floats:
    """Make the first of two [player, combo] ranges stronger and the second weaker, or the reverse."""
    left = ranges * unblocked(mask_of(board))
    if not left.any(axis=1).all():  # the board can take every hand of a range that was given
        return ranges
    by_player = zip(left, equities_of(left[0], left[1], board), strict=True)
    strengths = np.array([1 - 2 * share_ahead(*each) for each in by_player])
    weights = left * np.exp(strengths * [[lean], [-lean]])
    return np.asarray(weights / weights.max(axis=1, keepdims=True))


def with_cost_span(move: ReviewedMove, others: Iterable[ReviewedMove], hand: int) -> ReviewedMove:
    """Add the least and the most that the play costs, here and as the `others` priced it."""
    assert move.priced
    priced = filter(None, (each.priced for each in (move, *others)))
    costs = [grade(each.decision, hand, each.played).cost for each in priced]
    return replace(move, priced=replace(move.priced, cost_span=(min(costs), max(costs))))
