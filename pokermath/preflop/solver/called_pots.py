"""Endings that see a flop with chips behind, valued by the model in `flop_model/`.

A showdown has given each class its equity. A duel then adds what the later betting is worth to each of
two seats, as a share of the pot. Three ways, each pair duels for a third of the pot.

What the two gain and lose must add up. So their means are read as two things that can really happen:
one wins the pot more often, and sometimes they flip for their stacks. That gives every other seat its
gain too. Whatever part of the means those two can't explain is model error, and is taken off.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_LANES
from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import LANES, load, spread, store, sum_of_lanes
from pokermath.preflop.flop_model.model import (
    BY_LEAD,
    BY_RANGES_LEAD,
    BY_SQUARE,
    EDGE,
    ROWS,
    TO_OPPONENT,
    flop_model,
)
from pokermath.preflop.flop_model.pressure import pressure_on
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.layout import CHANCES, NOBODY, TreeArrays, padded
from pokermath.preflop.solver.showdowns import EQUITY, UNBLOCKED, Showdowns
from pokermath.table.orders import ORDERS

_MOST_FLIPS = 0.6  # of the pots
_NOTHING = 1e-9


class Duels(NamedTuple):
    """The pairs of seats that bet against each other after the flop. Side 0 is out of position."""

    nodes: Integers  # [duel]
    seats: Integers  # [duel, side]
    places: Integers  # [duel, side]: among the ending's players
    orders: Integers  # [duel, side]: the order in which that side wins, with the other second
    flips: Floats  # [duel, seat]: see `Pressure`
    models: Integers  # [duel]: its place in `rows`, which duels that are alike share
    rows: Singles  # [model, side, row, class]: see `FlopModel.rows`


def duels_of(game: PreflopGame) -> Duels:
    nodes, seats, places, orders, flips, models = [], [], [], [], [], []
    known: dict[tuple[float, ...], int] = {}
    for index, node in enumerate(game.tree.nodes if game.rules.flops == "realised" else ()):
        betting, live = node.betting, node.betting.live
        for pair in () if node.actions else combinations(betting.playing_on, 2):
            pressure = pressure_on(betting, pair, game.valuation)
            spr = min(map(betting.behind, pair)) / betting.pot
            nodes.append(index)
            seats.append(pair)
            places.append([live.index(seat) for seat in pair])
            orders.append([_order_with(live, *each) for each in (pair, pair[::-1])])
            flips.append(pressure.flip)
            models.append(known.setdefault((spr, *pressure.figures.ravel().tolist()), len(known)))
    rows = [flop_model().rows(spr, np.reshape(figures, (2, -1))) for spr, *figures in known]
    return Duels(
        nodes=np.array(nodes, np.int64),
        seats=np.array(seats, np.int64).reshape(-1, 2),
        places=np.array(places, np.int64).reshape(-1, 2),
        orders=np.array(orders, np.int64).reshape(-1, 2),
        flips=np.reshape(flips, (-1, len(game.table.stacks))),
        models=np.array(models, np.int64),
        rows=padded(np.reshape(rows, (-1, 2, ROWS, CLASS_COUNT))),
    )


def _order_with(live: tuple[int, ...], first: int, second: int) -> int:
    top = len(live) - 1
    return ORDERS[len(live)].index(
        tuple({first: top, second: top - 1}.get(seat, 0) for seat in live)
    )


@bare_kernel
def add_flop_betting(
    layout: TreeArrays, tier: int, duels: Duels, showdowns: Showdowns, shares: Singles
) -> None:
    """Add what the betting after the flop is worth, in each duel up to this tier.

    The two seats' gains go to `showdowns.values[ending, place, class]`, and every seat's mean gain to
    `showdowns.flop_gains[ending, seat]`. `shares[side, class]` is scratch space.
    """
    for duel in range(len(duels.nodes)):
        node = duels.nodes[duel]
        if layout.tiers[node] > tier:
            continue
        ending, part = layout.endings[node], 1 if layout.players[node, 2] == NOBODY else 1 / 3
        payoffs, (wins, loses) = showdowns.payoffs[ending], duels.orders[duel]
        (first, second), flips = duels.seats[duel], duels.flips[duel]
        swings = (
            payoffs[first, wins] - payoffs[first, loses],
            payoffs[second, loses] - payoffs[second, wins],
        )
        own, to_second = _fill_shares(duels, duel, 0, showdowns, ending, shares[0])
        other, to_first = _fill_shares(duels, duel, 1, showdowns, ending, shares[1])
        own, other = own + to_first, other + to_second

        own_flip = flips[first] / max(swings[0], _NOTHING)
        both_flips = own_flip + flips[second] / max(swings[1], _NOTHING)
        flipped = min(max((own + other) / both_flips, 0.0), _MOST_FLIPS) if both_flips else 0.0
        error = (own + other - flipped * both_flips) / 2
        moved = own - error - flipped * own_flip
        for seat in range(len(flips)):
            gain = moved * (payoffs[seat, wins] - payoffs[seat, loses]) + flipped * flips[seat]
            showdowns.flop_gains[ending, seat] += part * gain
        for side in range(2):
            values = showdowns.values[ending, duels.places[duel, side]]
            shift, swing = (
                spread((to_second if side else to_first) - error),
                spread(part * swings[side]),
            )
            for at in range(0, CLASS_LANES, LANES):
                store(values, at, load(values, at) + (load(shares[side], at) + shift) * swing)


@bare_helper
def _fill_shares(
    duels: Duels, duel: int, side: int, showdowns: Showdowns, ending: int, shares: Singles
) -> tuple[float, float]:
    """Fill one side's `shares[class]`. Return their mean, and what its range adds to the other's."""
    rows, held = (
        duels.rows[duels.models[duel], side],
        showdowns.ranges[ending, duels.places[duel, side]],
    )
    against, half = showdowns.against[ending, duels.places[duel, 1 - side]], spread(0.5)
    deals = leads = given = means = spread(0)
    for at in range(0, CLASS_LANES, LANES):
        weight = load(held, at) * load(CHANCES, at) * load(against[UNBLOCKED], at)
        deals, leads = deals + weight, leads + weight * (load(against[EQUITY], at) - half)
        given = given + weight * load(rows[TO_OPPONENT], at)
    dealt = sum_of_lanes(deals)
    ranges_lead = spread(sum_of_lanes(leads) / dealt)
    for at in range(0, CLASS_LANES, LANES):
        lead = load(against[EQUITY], at) - half
        share = load(rows[EDGE], at) + ranges_lead * load(rows[BY_RANGES_LEAD], at)
        share = share + lead * (load(rows[BY_LEAD], at) + lead * load(rows[BY_SQUARE], at))
        store(shares, at, share)
        means = means + share * load(held, at) * load(CHANCES, at) * load(against[UNBLOCKED], at)
    return sum_of_lanes(means) / dealt, sum_of_lanes(given) / dealt
