"""Three-way showdowns, which cost too much to count again at every iteration.

A count gives each class's chances of the 13 finishing orders against the two other ranges. From those
comes a straight line: how its payoff moves with its heads-up equity against each. Until the next
count, the line follows the ranges as they drift, and it also carries the folded cards' effect on the
board. A rare ending, or an early iteration, is counted against a sample of each range's classes, and
the same line makes up for what the sample missed.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_LANES
from pokermath.equity.tables.three_way import ThreeWayTable, count_finishes
from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.jit import bare_helper, helper, kernel
from pokermath.kernels.lanes import LANES, if_greater, load, spread, store, sum_of_lanes
from pokermath.preflop.solution import COMMON
from pokermath.preflop.solver.layout import CHANCES, NOBODY, TreeArrays, by_class
from pokermath.preflop.solver.showdowns import (
    EQUITY,
    OPPONENTS,
    ClassTables,
    Showdowns,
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
_COUNTS_PER_PAUSE = 200  # 3 to 40 ms


class ThreeWays(NamedTuple):
    """A tree's three-way endings, a row each, and what they were last counted against."""

    nodes: Integers
    at_stake: Singles  # [row, place]: the seat's best payoff less its worst
    counted: Singles  # [row, place, opponent, class]: the ranges
    grains: Floats  # [row, place]: how coarsely they were sampled
    by_strength: Integers  # the classes, from the strongest


def uncounted(layout: TreeArrays, showdowns: Showdowns) -> ThreeWays:
    nodes = np.flatnonzero((layout.endings != NOBODY) & (layout.players[:, 2] != NOBODY))
    payoffs = showdowns.payoffs[layout.endings[nodes, None], layout.players[nodes]]
    counted, grains = by_class(len(nodes), 3, 2), np.zeros((len(nodes), 3))
    return ThreeWays(nodes, np.ptp(payoffs, axis=2), counted, grains, _by_strength())


@cache
def _by_strength() -> Integers:
    return np.array([hand.index for hand in ranked_hands()], np.int64)


@kernel
def count_stale(
    layout: TreeArrays,
    tables: tuple[ThreeWayTable, ClassTables],
    reaches: Floats,
    showdowns: Showdowns,
    three_ways: ThreeWays,
    tolerance: float,
    first: int,
) -> int:
    """Count again wherever an opponent's range has drifted from the last count.

    It starts at the `first` row and stops after a while, returning the row to go on from.
    `tolerance` is the share of a range that may move, with one big blind at stake. Less is allowed
    in a larger pot, and more where the ending is a small part of an EV or follows a rare decision.
    """
    table, heads_up = tables
    equities, by_strength = heads_up.equities, three_ways.by_strength
    ranges, counts = np.zeros((3, CLASS_LANES), np.float32), 0
    for row in range(first, len(three_ways.nodes)):
        if counts >= _COUNTS_PER_PAUSE:
            return row
        node = three_ways.nodes[row]
        ending = layout.endings[node]
        for place in range(3):
            _scale_to_one(showdowns.ranges[ending, place], ranges[place])
        for place, seat in enumerate(layout.players[node]):
            action, counted = layout.latest[node, seat], three_ways.counted[row, place]
            part_of_ev = reaches[node] / reaches[action]
            commonness = min(reaches[layout.parents[action]] / COMMON, 1.0)
            weight = three_ways.at_stake[row, place] ** 0.5 * part_of_ev**0.4 * commonness**0.25
            allowed = min(max(tolerance / (weight + 1e-9), _LEAST_DRIFT), _MOST_DRIFT)
            is_stale = three_ways.grains[row, place] > 2 * _GRAIN * allowed
            for opponent, other in enumerate(OPPONENTS[place]):
                is_stale |= _drift(ranges[other], counted[opponent]) > allowed
            if is_stale:
                for opponent, other in enumerate(OPPONENTS[place]):
                    for at in range(0, CLASS_LANES, LANES):
                        store(counted[opponent], at, load(ranges[other], at))
                three_ways.grains[row, place] = grain = _GRAIN * allowed
                _count(table, equities, by_strength, counted, grain, showdowns, ending, place, seat)
                counts += 1
    return len(three_ways.nodes)


@bare_helper
def _scale_to_one(held: Singles, scaled: Singles) -> None:
    """Give the range a mean weight of 1."""
    total = spread(0)
    for at in range(0, CLASS_LANES, LANES):
        total = total + load(held, at) * load(CHANCES, at)
    for at in range(0, CLASS_LANES, LANES):
        store(scaled, at, load(held, at) / spread(sum_of_lanes(total)))


@bare_helper
def _drift(now: Singles, before: Singles) -> float:
    """Return the share of a range that has moved."""
    moved = spread(0)
    for at in range(0, CLASS_LANES, LANES):
        one, other = load(now, at), load(before, at)
        moved = moved + if_greater(one, other, one - other, other - one) * load(CHANCES, at)
    return float(sum_of_lanes(moved) / 2)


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
