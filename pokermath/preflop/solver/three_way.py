"""Three-way showdowns, which cost too much to count again at every iteration.

A count gives each class's chances of the 13 finishing orders against the two other ranges. From those
comes a straight line: how its payoff moves with its heads-up equity against each. Until the next
count, the line follows the ranges as they drift, and it also carries the folded cards' effect on the
board. A rare ending, or an early iteration, is counted against a sample of each range's classes, and
the same line makes up for what the sample missed.
"""

from collections.abc import Iterator

import numpy as np

from pokermath.cards.combos import CLASS_LANES
from pokermath.equity.tables.three_way import ThreeWayTable, count_finishes, three_way_table
from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.jit import helper, kernel
from pokermath.kernels.lanes import LANES, if_greater, load, spread, store
from pokermath.preflop.solution import COMMON
from pokermath.preflop.solver.layout import CHANCES, NOBODY, TreeArrays
from pokermath.preflop.solver.showdowns import (
    EQUITY,
    OPPONENTS,
    Showdowns,
    class_tables,
    meet_range,
)
from pokermath.ranges import ranked_hands
from pokermath.table.orders import ORDER_COUNT, ORDERS, RESEATED

# [opponent, order]: the first player's share of a pot against that one alone.
_BEATS = np.array(
    [[(1 + np.sign(ranks[0] - ranks[other])) / 2 for ranks in ORDERS[3]] for other in (1, 2)]
)
# [place, order]: the same finish, with that place listed first.
_LISTED_FIRST = RESEATED[range(3), OPPONENTS[:, 0], OPPONENTS[:, 1]]
# Keeps a line's slopes finite for a class that always beats both opponents, or neither.
_LEAST_VARIANCE = 1e-4
_LEAST_DRIFT, _MOST_DRIFT = 1e-4, 0.2
_GRAIN = 0.5  # of a sample, as a share of the drift allowed
_COUNTS_PER_PAUSE = 64


class ThreeWays:
    def __init__(self, layout: TreeArrays, showdowns: Showdowns) -> None:
        self._showdowns = showdowns
        self._nodes = np.flatnonzero((layout.endings != NOBODY) & (layout.players[:, 2] != NOBODY))
        self._endings, self._seats = layout.endings[self._nodes], layout.players[self._nodes]
        # [row, place]: that seat's last action, and the decision at which it was taken.
        self._actions = np.take_along_axis(layout.latest[self._nodes], self._seats, axis=1)
        self._decisions = layout.parents[self._actions]
        self._at_stake = np.ptp(showdowns.payoffs[self._endings[:, None], self._seats], axis=2)
        self._by_strength = np.array([hand.index for hand in ranked_hands()], np.int64)
        # [row, place, opponent, class]: the ranges that were last counted against.
        self._counted = np.zeros((len(self._nodes), 3, 2, CLASS_LANES), np.float32)
        self._grains = np.zeros((len(self._nodes), 3))  # and how coarsely they were sampled

    def refresh(self, reaches: Floats, tolerance: float) -> Iterator[None]:
        """Count again wherever an opponent's range has drifted from the last count. It pauses at times.

        `tolerance` is the share of a range that may move, with one big blind at stake. Less is allowed
        in a larger pot, and more where the ending is a small part of an EV or follows a rare decision.
        """
        ranges = self._showdowns.ranges[self._endings]
        ranges /= (ranges * CHANCES).sum(axis=2, keepdims=True)
        opponents = ranges[:, OPPONENTS]
        drifts = (np.abs(opponents - self._counted) * CHANCES).sum(axis=3).max(axis=2) / 2
        part_of_ev = reaches[self._nodes, None] / reaches[self._actions]
        commonness = np.minimum(reaches[self._decisions] / COMMON, 1)
        weight = self._at_stake**0.5 * part_of_ev**0.4 * commonness**0.25
        allowed = np.clip(tolerance / (weight + 1e-9), _LEAST_DRIFT, _MOST_DRIFT)
        is_stale = (drifts > allowed) | (self._grains > 2 * _GRAIN * allowed)
        self._counted[is_stale], self._grains[is_stale] = (
            opponents[is_stale],
            _GRAIN * allowed[is_stale],
        )
        rows, places = np.nonzero(is_stale)
        for first in range(0, len(rows), _COUNTS_PER_PAUSE):
            due = rows[first : first + _COUNTS_PER_PAUSE], places[first : first + _COUNTS_PER_PAUSE]
            _count_each(
                three_way_table(),
                class_tables().equities,
                self._by_strength,
                self._counted[due],
                self._grains[due],
                self._showdowns,
                np.column_stack([self._endings[due[0]], due[1], self._seats[due]]),
            )
            yield


@kernel
def _count_each(
    table: ThreeWayTable,
    equities: Singles,
    by_strength: Integers,
    opponents: Singles,
    grains: Floats,
    showdowns: Showdowns,
    players: Integers,
) -> None:
    """Call `_count` for each row of `opponents`, `grains` and `players[row, ending/place/seat]`."""
    for row in range(len(players)):
        ending, place, seat = players[row]
        _count(
            table,
            equities,
            by_strength,
            opponents[row],
            grains[row],
            showdowns,
            ending,
            place,
            seat,
        )


@helper
def _count(
    table: ThreeWayTable,
    equities: Singles,
    by_strength: Integers,
    opponents: Singles,
    grain: float,
    showdowns: Showdowns,
    ending: int,
    place: int,
    seat: int,
) -> None:
    """Count one place's finishes again, and renew its `terms` and its ending's `orders`.

    `opponents[opponent, class]` has the two other ranges, which are sampled in steps of `grain`.
    `by_strength[class]` lists the classes from the strongest, and `equities` is from `ClassTables`.
    """
    samples = np.zeros((2, CLASS_LANES), np.float32)
    against = np.zeros((2, 2, CLASS_LANES), np.float32)
    for opponent in range(2):
        _sample_classes(opponents[opponent], by_strength, grain, samples[opponent])
        meet_range(samples[opponent], equities, against[opponent])
    finishes = np.zeros((ORDER_COUNT, CLASS_LANES), np.float32)
    count_finishes(table, samples[0], samples[1], finishes)

    payoffs, orders, total = np.zeros(ORDER_COUNT), showdowns.orders[ending], 0.0
    for order, own_first in enumerate(_LISTED_FIRST[place]):
        payoffs[own_first] = showdowns.payoffs[ending, seat, order]
        seen = np.float32(1e-20)  # for three ranges that can't be dealt together
        for hand in range(CLASS_LANES):
            seen += (
                finishes[own_first, hand] * showdowns.ranges[ending, place, hand] * CHANCES[hand]
            )
        orders[order] = seen
        total += orders[order]
    for order in range(ORDER_COUNT):
        orders[order] /= total
    _fit_lines(finishes, payoffs, against, showdowns.terms[ending, place])


@helper
def _sample_classes(held: Singles, by_strength: Integers, grain: float, sample: Singles) -> None:
    """Keep each class that is at least this share of a range, and deal the rest out in such grains.

    Going from the strongest class down, what one gains or loses by rounding goes to a similar one.
    """
    owed = 0.0
    for hand in by_strength:
        share = held[hand] * CHANCES[hand]
        if share < grain:
            owed += share
            share = grain if owed > grain / 2 else 0.0
            owed -= share
        sample[hand] = share / CHANCES[hand]


@helper
def _fit_lines(finishes: Singles, payoffs: Floats, against: Singles, terms: Singles) -> None:
    """Regress each class's payoff on beating each opponent, over the orders.

    `finishes[order, class]` and `payoffs[order]` list oneself first. `against[opponent, EQUITY, class]`
    is against the ranges that were counted. Fills `terms[term, class]`, as in `Showdowns`.
    """
    zero = spread(0)
    for at in range(0, CLASS_LANES, LANES):
        deals = mean = first = second = zero
        for order in range(ORDER_COUNT):
            count = load(finishes[order], at)
            deals, mean = deals + count, mean + count * spread(payoffs[order])
            first = first + count * spread(_BEATS[0, order])
            second = second + count * spread(_BEATS[1, order])
        per_deal = if_greater(deals, zero, spread(1) / deals, zero)
        # No ace can be dealt against two pairs of aces. It counts as a loser.
        mean = if_greater(deals, zero, mean * per_deal, spread(np.min(payoffs)))
        first, second = first * per_deal, second * per_deal

        first_varies = second_varies = spread(_LEAST_VARIANCE)
        both_vary = with_first = with_second = zero
        for order in range(ORDER_COUNT):
            chance, gain = load(finishes[order], at) * per_deal, spread(payoffs[order]) - mean
            one, other = spread(_BEATS[0, order]) - first, spread(_BEATS[1, order]) - second
            first_varies = first_varies + chance * one * one
            second_varies = second_varies + chance * other * other
            both_vary = both_vary + chance * one * other
            with_first = with_first + chance * one * gain
            with_second = with_second + chance * other * gain
        determinant = first_varies * second_varies - both_vary * both_vary
        first_slope = (second_varies * with_first - both_vary * with_second) / determinant
        second_slope = (first_varies * with_second - both_vary * with_first) / determinant
        counted = first_slope * load(against[0, EQUITY], at)
        counted = counted + second_slope * load(against[1, EQUITY], at)
        store(terms[0], at, mean - counted)
        store(terms[1], at, first_slope)
        store(terms[2], at, second_slope)
