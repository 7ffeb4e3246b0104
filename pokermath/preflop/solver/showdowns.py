"""What each ending is worth, to the seats in it by class and to those who only watch."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_LANES
from pokermath.equity.tables.board_slopes import board_slopes
from pokermath.equity.tables.two_way import class_table
from pokermath.kernels.arrays import Floats, Singles
from pokermath.kernels.jit import helper, kernel
from pokermath.kernels.lanes import LANES, load, spread, store
from pokermath.preflop.solver.layout import CHANCES, NOBODY, TreeArrays, padded
from pokermath.preflop.solver.reaching_ranges import (
    RANK_COUNT,
    Beliefs,
    hint_strength,
    sum_hints,
    tilt,
    weigh_ranks,
)
from pokermath.table.orders import LOSS, ORDER_COUNT, SPLIT, WIN
from pokermath.table.table import MOST_IN

COMBOS, EQUITY, TIES = range(3)
OPPONENTS = np.array([(1, 2), (0, 2), (0, 1)])  # the other two places, for each
# A class with less weight than this, in a range whose mean is 1, isn't worth the time to add.
_FAINT = 1e-3


class ClassTables(NamedTuple):
    """Each figure is for one class against another, summed over the other's unblocked combos."""

    meetings: Singles  # [their class, (COMBOS, EQUITY or TIES) and own class]
    slopes: Singles  # [their class, rank and own class]: see `board_slopes`


@cache
def class_tables() -> ClassTables:
    table = class_table()
    meetings = table.unblocked * np.stack([np.ones_like(table.tie), table.equity, table.tie])
    return ClassTables(
        *(
            padded(each.transpose(2, 0, 1)).reshape(CLASS_COUNT, -1)
            for each in (meetings, board_slopes())
        )
    )


class Showdowns(NamedTuple):
    """A place is one of an ending's `TreeArrays.players`, and payoffs are in big blinds."""

    payoffs: Singles  # [ending, seat, order]
    ranges: Singles  # [ending, place, class]: tilted by the seats that are out
    # [ending, place, COMBOS/EQUITY/TIES, class]: how a class fares against that place's range
    against: Singles
    shifts: Singles  # [ending, place, class]: what the seats that are out add to that equity
    # [ending, place, term, class]. Three ways, a class's payoff is the first term, plus the others
    # times its equity against each opponent. `three_way.py` keeps them up to date.
    terms: Singles
    orders: Floats  # [ending, order]: its chance, for an onlooker
    moved: Floats  # [ending, order]: what `called_pots.py` adds to that for the flop's betting
    values: Singles  # [ending, place, class]


def empty_showdowns(payoffs: Floats) -> Showdowns:
    def zeros(*shape: int) -> Singles:
        return np.zeros((len(payoffs), MOST_IN, *shape, CLASS_LANES), np.float32)

    orders = np.zeros((len(payoffs), ORDER_COUNT))
    orders[:, 0] = 1  # the only order, for a seat left alone
    return Showdowns(
        payoffs.astype(np.float32),
        zeros(),
        zeros(3),
        zeros(),
        zeros(3),
        orders,
        np.zeros_like(orders),
        zeros(),
    )


@kernel
def meet_ranges(
    layout: TreeArrays, tables: ClassTables, beliefs: Beliefs, showdowns: Showdowns
) -> None:
    """Set the ranges at each showdown against one another.

    This reads `beliefs.ranges[node, class]` and `beliefs.hints[node, rank]`. It fills
    `showdowns.ranges[ending, place, class]` and `showdowns.against[ending, place, figure, class]`.
    """
    by_rank = np.zeros(RANK_COUNT, np.float32)
    for node, ending in enumerate(layout.endings):
        seats, latest = layout.players[node], layout.latest[node]
        if ending == NOBODY or seats[1] == NOBODY:
            continue
        players = 2 if seats[2] == NOBODY else 3
        sum_hints(beliefs, latest, seats[0], seats[1], seats[2], by_rank)
        weigh_ranks(by_rank, players)
        for place in range(players):
            held, against = showdowns.ranges[ending, place], showdowns.against[ending, place]
            tilt(beliefs.ranges[latest[seats[place]]], by_rank, held)
            # Only two-way pots need the ties apart.
            meet_range(held, tables.meetings, against[: 3 if players == 2 else 2])


@kernel
def shift_boards(
    layout: TreeArrays, tables: ClassTables, beliefs: Beliefs, showdowns: Showdowns
) -> None:
    """Fill `showdowns.shifts[ending, place, class]`, the equity that folded cards add through the board.

    The shifts are small, so a range's slopes serve every ending that it is in, untilted.
    """
    hints = np.zeros(RANK_COUNT, np.float32)
    # By depth: the last action seen there, and its range's combos and slopes by [rank,] class.
    actions = np.full(layout.depths.max() + 1, NOBODY)
    combos = np.zeros((len(actions), CLASS_LANES), np.float32)
    slopes = np.zeros((len(actions), RANK_COUNT * CLASS_LANES), np.float32)
    for node, ending in enumerate(layout.endings):
        seats, latest = layout.players[node], layout.latest[node]
        if ending == NOBODY or seats[1] == NOBODY:
            continue
        players = 2 if seats[2] == NOBODY else 3
        sum_hints(beliefs, latest, seats[0], seats[1], seats[2], hints)
        for place in range(players):
            action = latest[seats[place]]
            depth, shifts = layout.depths[action], showdowns.shifts[ending, place]
            if actions[depth] != action:
                actions[depth] = action
                _sum_rows(beliefs.ranges[action], tables.meetings, combos[depth])
                _sum_rows(beliefs.ranges[action], tables.slopes, slopes[depth])
            shifts[:] = 0
            for rank in range(RANK_COUNT):
                lean = np.float32(hints[rank] * hint_strength(2 * players + 5))
                for hand in range(CLASS_LANES):
                    shifts[hand] += lean * slopes[depth, rank * CLASS_LANES + hand]
            for hand in range(CLASS_COUNT):
                shifts[hand] /= combos[depth, hand]


@kernel
def meet_range(held: Singles, meetings: Singles, against: Singles) -> None:
    """Find how each class fares against the range `held[class]`.

    `meetings` is the table in `ClassTables`. This fills `against[figure, class]` with the unblocked
    combos and the equity, and with the chance of a tie if it has a third row.
    """
    _sum_rows(held, meetings, against.reshape(-1))
    for row in range(EQUITY, len(against)):
        for hand in range(CLASS_COUNT):
            against[row, hand] /= against[COMBOS, hand]


@kernel
def _sum_rows(weights: Singles, table: Singles, sums: Singles) -> None:
    """Fill `sums[column]` with the first columns of `weights[class] @ table[class, column]`.

    Ranges are mostly zeros, which a matrix product wouldn't skip.
    """
    rows, count = np.empty(CLASS_COUNT, np.int64), 0
    for row in range(CLASS_COUNT):
        rows[count] = row
        count += weights[row] > _FAINT
    width, whole = table.shape[1], len(sums) - len(sums) % (4 * LANES)
    for column in range(0, whole, 4 * LANES):  # four running sums keep the processor busy
        first = second = third = fourth = spread(np.float32(0))
        for place in range(count):
            weight, at = spread(weights[rows[place]]), rows[place] * width + column
            first = first + weight * load(table, at)
            second = second + weight * load(table, at + LANES)
            third = third + weight * load(table, at + 2 * LANES)
            fourth = fourth + weight * load(table, at + 3 * LANES)
        store(sums, column, first)
        store(sums, column + LANES, second)
        store(sums, column + 2 * LANES, third)
        store(sums, column + 3 * LANES, fourth)
    for column in range(whole, len(sums), LANES):
        first = spread(np.float32(0))
        for place in range(count):
            first = first + spread(weights[rows[place]]) * load(table, rows[place] * width + column)
        store(sums, column, first)


@kernel
def value_showdowns(layout: TreeArrays, showdowns: Showdowns) -> None:
    """Fill `showdowns.values[ending, place, class]`, and `orders[ending, order]` for two-way pots."""
    for node, ending in enumerate(layout.endings):
        seats = layout.players[node]
        if ending == NOBODY:
            continue
        for place in range(MOST_IN):
            if seats[2] != NOBODY:
                _value_three_way(showdowns, ending, place)
            elif seats[1] != NOBODY and place < 2:
                _value_two_way(showdowns, ending, place, seats[place])
            elif place == 0:
                showdowns.values[ending, place] = showdowns.payoffs[ending, seats[0], 0]


@helper
def _value_two_way(showdowns: Showdowns, ending: int, place: int, seat: int) -> None:
    wins_order, loses_order = (LOSS, WIN) if place else (WIN, LOSS)
    payoffs, against = showdowns.payoffs[ending, seat], showdowns.against[ending, 1 - place]
    win, split, loss = payoffs[wins_order], payoffs[SPLIT], payoffs[loses_order]
    deals = wins = splits = 0.0
    for hand in range(CLASS_COUNT):
        tied = against[TIES, hand]
        won = against[EQUITY, hand] + showdowns.shifts[ending, 1 - place, hand] - tied / 2
        showdowns.values[ending, place, hand] = loss + won * (win - loss) + tied * (split - loss)
        weight = showdowns.ranges[ending, place, hand] * CHANCES[hand] * against[COMBOS, hand]
        deals, wins, splits = deals + weight, wins + weight * won, splits + weight * tied
    orders = showdowns.orders[ending]
    orders[wins_order], orders[SPLIT] = wins / deals, splits / deals
    orders[loses_order] = 1 - (wins + splits) / deals


@helper
def _value_three_way(showdowns: Showdowns, ending: int, place: int) -> None:
    terms, values = showdowns.terms[ending, place], showdowns.values[ending, place]
    for hand in range(CLASS_LANES):
        values[hand] = terms[0, hand]
    for term in range(1, 3):
        other = OPPONENTS[place, term - 1]
        equities, shifts = showdowns.against[ending, other, EQUITY], showdowns.shifts[ending, other]
        for hand in range(CLASS_LANES):
            values[hand] += terms[term, hand] * (equities[hand] + shifts[hand])
