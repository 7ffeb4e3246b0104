"""What each ending is worth, to the seats in it by class and to those who only watch."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_LANES, COMBO_COUNT
from pokermath.equity.tables.board_slopes import board_slopes
from pokermath.equity.tables.two_way import class_table
from pokermath.kernels.arrays import Floats, Singles
from pokermath.kernels.jit import bare_helper, bare_kernel, kernel
from pokermath.kernels.lanes import LANES, if_greater, load, spread, store, sum_of_lanes
from pokermath.preflop.solver.card_removal import (
    RANK_COUNT,
    fill_tilts,
    fill_unblocked,
    hint_strength,
    sum_hints,
)
from pokermath.preflop.solver.layout import CHANCES, NOBODY, TreeArrays, by_class, padded
from pokermath.preflop.solver.reaching_ranges import Beliefs
from pokermath.table.orders import LOSS, ORDER_COUNT, SPLIT, WIN
from pokermath.table.table import MOST_IN

UNBLOCKED, EQUITY, TIES = range(3)
OPPONENTS = np.array([(1, 2), (0, 2), (0, 1)])  # the other two places, for each
# A class with less weight than this, in a range whose mean is 1, isn't worth the time to add.
_FAINT = 1e-3


class ClassTables(NamedTuple):
    """Each figure is for one class against another, summed over the deals that the other can have."""

    equities: Singles  # [their class, own class]
    ties: Singles  # [their class, own class]
    slopes: Singles  # [rank, their class, own class]: see `board_slopes`


@cache
def class_tables() -> ClassTables:
    table = class_table()
    sums = table.unblocked * table.equity, table.unblocked * table.tie, board_slopes()
    return ClassTables(*(padded(each.swapaxes(-1, -2) / COMBO_COUNT) for each in sums))


class Showdowns(NamedTuple):
    """A place is one of an ending's `TreeArrays.players`, and payoffs are in big blinds."""

    payoffs: Singles  # [ending, seat, order]
    ranges: Singles  # [ending, place, class]: tilted by the seats that are out
    # [ending, place, UNBLOCKED/EQUITY/TIES, class]: how a class fares against that place's range
    against: Singles
    shifts: Singles  # [ending, place, class]: what the seats that are out add to that equity
    # [ending, place, term, class]. Three ways, a class's payoff is the first term, plus the others
    # times its equity against each opponent. `three_way.py` keeps them up to date.
    terms: Singles
    orders: Floats  # [ending, order]: its chance, for an onlooker
    means: Floats  # [ending, seat]: its payoff, for an onlooker
    flop_gains: Floats  # [ending, seat]: what `called_pots.py` adds to that for the later betting
    values: Singles  # [ending, place, class]


def empty_showdowns(payoffs: Floats) -> Showdowns:
    def zeros(*shape: int) -> Singles:
        return by_class(len(payoffs), MOST_IN, *shape)

    orders = np.zeros((len(payoffs), ORDER_COUNT))
    orders[:, 0] = 1  # the only order, for a seat left alone
    means, flop_gains = np.zeros((2, *payoffs.shape[:2]))
    return Showdowns(
        payoffs.astype(np.float32),
        zeros(),
        zeros(3),
        zeros(),
        zeros(3),
        orders,
        means,
        flop_gains,
        zeros(),
    )


@bare_kernel
def meet_ranges(
    layout: TreeArrays, tier: int, tables: ClassTables, beliefs: Beliefs, showdowns: Showdowns
) -> None:
    """Set the ranges at each showdown up to this tier against one another.

    This reads `beliefs.ranges[node, class]` and `beliefs.hints[node, rank]`. It fills
    `showdowns.ranges[ending, place, class]`, and `showdowns.against` but for the ties.
    """
    tilts = beliefs.work[0]
    for node in range(len(layout.endings)):
        ending, seats, latest = layout.endings[node], layout.players[node], layout.latest[node]
        if ending == NOBODY or seats[1] == NOBODY or layout.tiers[node] > tier:
            continue
        players = 2 if seats[2] == NOBODY else 3
        fill_tilts(sum_hints(beliefs.hints, latest, seats[0], seats[1], seats[2]), players, tilts)
        for place in range(players):
            held, untilted = showdowns.ranges[ending, place], beliefs.ranges[latest[seats[place]]]
            for at in range(0, CLASS_LANES, LANES):
                weight = load(untilted, at) * load(tilts, at)
                store(held, at, if_greater(weight, spread(_FAINT), weight, spread(0)))
            meet_range(held, tables.equities, showdowns.against[ending, place])


@kernel
def shift_boards(
    layout: TreeArrays, tier: int, tables: ClassTables, beliefs: Beliefs, showdowns: Showdowns
) -> None:
    """Fill the ties, and `showdowns.shifts`: the equity that folded cards add through the board.

    Both change slowly. The shifts are small, so a range's slopes serve every ending that it is in.
    """
    hints = np.zeros(LANES, np.float32)
    # By depth: the last action seen there, and its range's unblocked deals and slopes by [rank,] class.
    actions = np.full(layout.depths.max() + 1, NOBODY)
    unblocked = np.zeros((len(actions), CLASS_LANES), np.float32)
    slopes = np.zeros((len(actions), RANK_COUNT, CLASS_LANES), np.float32)
    for node, ending in enumerate(layout.endings):
        seats, latest = layout.players[node], layout.latest[node]
        if ending == NOBODY or seats[1] == NOBODY or layout.tiers[node] > tier:
            continue
        players = 2 if seats[2] == NOBODY else 3
        summed = sum_hints(beliefs.hints, latest, seats[0], seats[1], seats[2])
        store(hints, 0, summed * spread(hint_strength(2 * players + 5)))
        for place in range(players):
            action, against = latest[seats[place]], showdowns.against[ending, place]
            depth, shifts = layout.depths[action], showdowns.shifts[ending, place]
            if actions[depth] != action:
                actions[depth] = action
                fill_unblocked(beliefs.ranges[action], unblocked[depth])
                for rank in range(RANK_COUNT):
                    _mean_rows(
                        beliefs.ranges[action],
                        tables.slopes[rank],
                        unblocked[depth],
                        slopes[depth, rank],
                    )
            for at in range(0, CLASS_LANES, LANES):
                shift = spread(0)
                for rank in range(RANK_COUNT):
                    shift = shift + spread(hints[rank]) * load(slopes[depth, rank], at)
                store(shifts, at, shift)
            if players == 2:
                _mean_rows(
                    showdowns.ranges[ending, place], tables.ties, against[UNBLOCKED], against[TIES]
                )


@bare_helper
def meet_range(held: Singles, equities: Singles, against: Singles) -> None:
    """Fill `against[UNBLOCKED or EQUITY, class]` with how each class fares against `held[class]`."""
    fill_unblocked(held, against[UNBLOCKED])
    _mean_rows(held, equities, against[UNBLOCKED], against[EQUITY])


@bare_kernel
def _mean_rows(weights: Singles, table: Singles, totals: Singles, means: Singles) -> None:
    """Fill `means[class]` with `weights[class] @ table[class, class] / totals[class]`.

    Ranges are mostly zeros, which a matrix product wouldn't skip. A row is eleven vectors, and their
    running sums all stay in registers.
    """
    a = b = c = d = e = f = g = h = i = j = k = spread(0)
    for hand in range(CLASS_COUNT):
        if weights[hand] > _FAINT:
            weight, row = spread(weights[hand]), table[hand]
            a, b, c = (
                a + weight * load(row, 0),
                b + weight * load(row, 16),
                c + weight * load(row, 32),
            )
            d, e, f = (
                d + weight * load(row, 48),
                e + weight * load(row, 64),
                f + weight * load(row, 80),
            )
            g, h = g + weight * load(row, 96), h + weight * load(row, 112)
            i, j = i + weight * load(row, 128), j + weight * load(row, 144)
            k = k + weight * load(row, 160)
    for at, sums in enumerate((a, b, c, d, e, f, g, h, i, j, k)):
        store(means, at * LANES, sums / load(totals, at * LANES))


@bare_kernel
def value_showdowns(layout: TreeArrays, tier: int, showdowns: Showdowns) -> None:
    """Fill `showdowns.values` and `means`, and `orders` for two-way pots, up to this tier."""
    for node in range(len(layout.endings)):
        ending, seats = layout.endings[node], layout.players[node]
        if ending == NOBODY or layout.tiers[node] > tier:
            continue
        for place in range(MOST_IN):
            if seats[2] != NOBODY:
                _value_three_way(showdowns, ending, place)
            elif seats[1] != NOBODY and place < 2:
                _value_two_way(showdowns, ending, place, seats[place])
        for seat in range(showdowns.means.shape[1]):
            mean = 0.0
            for order in range(
                1 if seats[1] == NOBODY else 3 if seats[2] == NOBODY else ORDER_COUNT
            ):
                mean += showdowns.orders[ending, order] * showdowns.payoffs[ending, seat, order]
            showdowns.means[ending, seat], showdowns.flop_gains[ending, seat] = mean, 0


@bare_helper
def _value_two_way(showdowns: Showdowns, ending: int, place: int, seat: int) -> None:
    wins_order, loses_order = (LOSS, WIN) if place else (WIN, LOSS)
    payoffs, against = showdowns.payoffs[ending, seat], showdowns.against[ending, 1 - place]
    win, split, loss = (
        spread(payoffs[wins_order]),
        spread(payoffs[SPLIT]),
        spread(payoffs[loses_order]),
    )
    held, shifts = showdowns.ranges[ending, place], showdowns.shifts[ending, 1 - place]
    deals = wins = splits = spread(0)
    for at in range(0, CLASS_LANES, LANES):
        tied = load(against[TIES], at)
        won = load(against[EQUITY], at) + load(shifts, at) - tied * spread(0.5)
        store(
            showdowns.values[ending, place], at, loss + won * (win - loss) + tied * (split - loss)
        )
        weight = load(held, at) * load(CHANCES, at) * load(against[UNBLOCKED], at)
        deals, wins, splits = deals + weight, wins + weight * won, splits + weight * tied
    orders, dealt = showdowns.orders[ending], sum_of_lanes(deals)
    orders[wins_order], orders[SPLIT] = sum_of_lanes(wins) / dealt, sum_of_lanes(splits) / dealt
    orders[loses_order] = 1 - orders[wins_order] - orders[SPLIT]


@bare_helper
def _value_three_way(showdowns: Showdowns, ending: int, place: int) -> None:
    terms = showdowns.terms[ending, place]
    for at in range(0, CLASS_LANES, LANES):
        value = load(terms[0], at)
        for term in range(1, 3):
            other = OPPONENTS[place, term - 1]
            equity = load(showdowns.against[ending, other, EQUITY], at)
            value = value + load(terms[term], at) * (
                equity + load(showdowns.shifts[ending, other], at)
            )
        store(showdowns.values[ending, place], at, value)
