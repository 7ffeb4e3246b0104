"""Endings that see a flop with chips behind, valued by the model in `flop_model/`.

A showdown has given each class its equity. A duel then moves a share of the pot between two seats, as
if one had won outright that much more often and the other that much less. So the pot is still shared
out whole, and under ICM a share is worth that part of winning the pot. Three ways, each pair duels
for a third of the pot.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_LANES
from pokermath.kernels.arrays import Integers, Singles
from pokermath.kernels.jit import kernel
from pokermath.preflop.flop_model.model import flop_model
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.layout import CHANCES, padded
from pokermath.preflop.solver.showdowns import COMBOS, EQUITY, Showdowns
from pokermath.table.orders import ORDERS


class Duels(NamedTuple):
    """The pairs of seats that bet against each other after the flop. Side 0 is out of position."""

    endings: Integers  # [duel]
    seats: Integers  # [duel, side]
    places: Integers  # [duel, side]: among the ending's players
    orders: Integers  # [duel, side]: the order in which that side wins, with the other second
    parts: Singles  # [duel]: of the pot that it is for
    slopes: Singles  # [duel]
    edges: Singles  # [duel, side, class]


def duels_of(game: PreflopGame) -> Duels:
    endings, seats, places, orders, parts, depths = [], [], [], [], [], []
    for index, ending in enumerate(game.tree.endings if game.rules.flops == "realised" else ()):
        betting, live = ending.betting, ending.betting.live
        for pair in combinations(betting.playing_on, 2):
            endings.append(index)
            seats.append(pair)
            places.append([live.index(seat) for seat in pair])
            orders.append([_order_with(live, *each) for each in (pair, pair[::-1])])
            parts.append(1 if len(live) == 2 else 1 / 3)
            depths.append(min(map(betting.behind, pair)) / betting.pot)
    return Duels(
        endings=np.array(endings, np.int64),
        seats=np.array(seats, np.int64).reshape(-1, 2),
        places=np.array(places, np.int64).reshape(-1, 2),
        orders=np.array(orders, np.int64).reshape(-1, 2),
        parts=np.array(parts, np.float32),
        slopes=np.array([flop_model().slope(depth) for depth in depths], np.float32),
        edges=padded(
            np.reshape([flop_model().edges(depth) for depth in depths], (-1, 2, CLASS_COUNT))
        ),
    )


def _order_with(live: tuple[int, ...], first: int, second: int) -> int:
    top = len(live) - 1
    return ORDERS[len(live)].index(
        tuple({first: top, second: top - 1}.get(seat, 0) for seat in live)
    )


@kernel
def add_flop_betting(duels: Duels, showdowns: Showdowns) -> None:
    """Add what the betting after the flop moves between the two seats of each duel.

    Each seat's gain is added to `showdowns.values[ending, place, class]`. The seats that only watch see
    it as a change in the chance of each finish, which fills `showdowns.moved[ending, order]`.
    """
    for ending in duels.endings:
        showdowns.moved[ending] = 0
    weights = np.zeros((2, CLASS_LANES), np.float32)  # [side, class]: how often it is dealt here
    mean_edges = np.zeros(2, np.float32)
    for duel, ending in enumerate(duels.endings):
        for side in range(2):
            own, other = duels.places[duel, side], duels.places[duel, 1 - side]
            total = edge = np.float32(0)
            for hand in range(CLASS_LANES):
                met = showdowns.against[ending, other, COMBOS, hand]
                weights[side, hand] = showdowns.ranges[ending, own, hand] * CHANCES[hand] * met
                total += weights[side, hand]
                edge += weights[side, hand] * duels.edges[duel, side, hand]
            for hand in range(CLASS_LANES):
                weights[side, hand] /= total
            mean_edges[side] = edge / total

        for side in range(2):
            own, other = duels.places[duel, side], duels.places[duel, 1 - side]
            wins, loses = duels.orders[duel, side], duels.orders[duel, 1 - side]
            payoffs = showdowns.payoffs[ending, duels.seats[duel, side]]
            swing, mean = payoffs[wins] - payoffs[loses], np.float32(0)
            for hand in range(CLASS_LANES):
                lead = showdowns.against[ending, other, EQUITY, hand] - np.float32(0.5)
                edge = duels.edges[duel, side, hand] - mean_edges[1 - side]
                share = duels.parts[duel] * (duels.slopes[duel] * lead + edge)
                showdowns.values[ending, own, hand] += share * swing
                mean += weights[side, hand] * share
            if not side:  # the other's is the same, the other way
                showdowns.moved[ending, wins] += mean
                showdowns.moved[ending, loses] -= mean
