"""Endings that see a flop with chips behind, valued by the model in `flop_model/`.

A showdown has given each class its equity. A duel then adds what the later betting is worth to each of
two seats, as a share of the pot. Three ways, each pair duels for a third of the pot.

What the two gain and lose must add up. So their means are read as two things that can really happen:
one wins the pot more often, and sometimes they flip for their stacks. That gives every other seat its
gain too. Whatever part of the means those two can't explain is model error, and is taken off.

Part of the model depends on the make-up of both whole ranges. The make-up of a range that is hardly
played swings from one iteration to the next, and no strategy could settle against that. So that part
is a running mean, which the solver holds still for its later iterations.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_LANES, COMBO_COUNT
from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import LANES, load, spread, store, sum_of_lanes
from pokermath.preflop.flop_model import model
from pokermath.preflop.flop_model.pressure import pressure_on
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.layout import CHANCES, TreeArrays, padded
from pokermath.preflop.solver.showdowns import EQUITY, UNBLOCKED, Showdowns
from pokermath.table.orders import ORDERS

THREE_WAY_PART = 1 / 3
_MOST_FLIPS = 0.6  # of the pots
_NOTHING = 1e-9


class Duels(NamedTuple):
    """The pairs of seats that bet against each other after the flop. Side 0 is out of position."""

    nodes: Integers  # [duel]
    seats: Integers  # [duel, side]
    places: Integers  # [duel, side]: among the ending's players
    orders: Integers  # [duel, side]: the order in which that side wins, with the other second
    parts: Floats  # [duel]: of the pot that it is for
    flips: Floats  # [duel, seat]: see `Pressure`
    models: Integers  # [duel]: its place in `rows`, which duels that are alike share
    rows: Singles  # [model, side, row, class]: see `FlopModel.weights_in`
    by_figure: Floats  # [model, side, range figure]
    of_ranges: Floats  # [duel, side, 2]: what the whole ranges add to the edge and to the slope
    errors: Floats  # [duel]: what is taken off each side's share


def duels_of(game: PreflopGame) -> Duels:
    nodes, seats, places, orders, parts, flips, models = [], [], [], [], [], [], []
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
            parts.append(1 if len(live) == 2 else THREE_WAY_PART)
            flips.append(pressure.flip)
            models.append(known.setdefault((spr, *pressure.figures.ravel().tolist()), len(known)))
    weights = [
        model.flop_model().weights_in(spr, np.reshape(rest, (2, -1))) for spr, *rest in known
    ]
    return Duels(
        nodes=np.array(nodes, np.int64),
        seats=np.array(seats, np.int64).reshape(-1, 2),
        places=np.array(places, np.int64).reshape(-1, 2),
        orders=np.array(orders, np.int64).reshape(-1, 2),
        parts=np.array(parts, float),
        flips=np.reshape(flips, (-1, len(game.table.stacks))),
        models=np.array(models, np.int64),
        rows=padded(np.reshape([rows for rows, _ in weights], (-1, 2, model.ROWS, CLASS_COUNT))),
        by_figure=np.reshape([each for _, each in weights], (-1, 2, model.RANGE_FIGURES)),
        of_ranges=np.zeros((len(nodes), 2, 2)),
        errors=np.zeros(len(nodes)),
    )


def _order_with(live: tuple[int, ...], first: int, second: int) -> int:
    top = len(live) - 1
    return ORDERS[len(live)].index(
        tuple({first: top, second: top - 1}.get(seat, 0) for seat in live)
    )


class _Range(NamedTuple):
    """The figures of one side's whole range."""

    dealt: float  # the sum of its weights
    lead: float
    narrowness: float
    to_opponent: float
    to_opponents_slope: float


@bare_kernel
def add_flop_betting(
    layout: TreeArrays, tier: int, renewal: float, duels: Duels, showdowns: Showdowns, work: Singles
) -> None:
    """Add what the betting after the flop is worth, in each duel up to this tier.

    The two seats' gains go to `showdowns.values[ending, place, class]`, and every seat's mean gain to
    `showdowns.flop_gains[ending, seat]`. `renewal` is the share of the running means that the
    ranges replace, and `work[4, class]` is scratch space.
    """
    weights, shares = work[:2], work[2:]
    for duel in range(len(duels.nodes)):
        node = duels.nodes[duel]
        if layout.tiers[node] > tier:
            continue
        ending, part = layout.endings[node], duels.parts[duel]
        first = _range_of(duels, duel, 0, showdowns, ending, weights[0])
        second = _range_of(duels, duel, 1, showdowns, ending, weights[1])
        part_renewed, against = min(renewal * 2 ** layout.tiers[node], 1), showdowns.against[ending]
        _renew(duels, duel, 0, first, second, part_renewed)
        _renew(duels, duel, 1, second, first, part_renewed)
        own = _fill_shares(duels, duel, 0, against, weights[0], shares[0]) / first.dealt
        other = _fill_shares(duels, duel, 1, against, weights[1], shares[1]) / second.dealt

        payoffs, (wins, loses) = showdowns.payoffs[ending], duels.orders[duel]
        (oop, ip), flips = duels.seats[duel], duels.flips[duel]
        swings = payoffs[oop, wins] - payoffs[oop, loses], payoffs[ip, loses] - payoffs[ip, wins]
        own_flip = flips[oop] / max(swings[0], _NOTHING)
        both_flips = own_flip + flips[ip] / max(swings[1], _NOTHING)
        flipped = min(max((own + other) / both_flips, 0.0), _MOST_FLIPS) if both_flips else 0.0
        error = (own + other - flipped * both_flips) / 2
        duels.errors[duel] += part_renewed * (error - duels.errors[duel])
        moved = own - error - flipped * own_flip
        for seat in range(len(flips)):
            gain = moved * (payoffs[seat, wins] - payoffs[seat, loses]) + flipped * flips[seat]
            showdowns.flop_gains[ending, seat] += part * gain
        for side in range(2):
            values = showdowns.values[ending, duels.places[duel, side]]
            for at in range(0, CLASS_LANES, LANES):
                gains = (load(shares[side], at) - spread(duels.errors[duel])) * spread(
                    part * swings[side]
                )
                store(values, at, load(values, at) + gains)


@bare_helper
def _range_of(
    duels: Duels, duel: int, side: int, showdowns: Showdowns, ending: int, weights: Singles
) -> _Range:
    """Also fill `weights[class]` with how often each class is dealt here."""
    rows, places = duels.rows[duels.models[duel], side], duels.places[duel]
    held, against = (
        showdowns.ranges[ending, places[side]],
        showdowns.against[ending, places[1 - side]],
    )
    deals = squares = equities = edges = slopes = spread(0)
    for at in range(0, CLASS_LANES, LANES):
        each = load(held, at) * load(against[UNBLOCKED], at)
        weight = each * load(CHANCES, at)
        store(weights, at, weight)
        deals, squares = deals + weight, squares + weight * each
        equities = equities + weight * load(against[EQUITY], at)
        edges = edges + weight * load(rows[model.TO_OPPONENT], at)
        slopes = slopes + weight * load(rows[model.TO_OPPONENTS_SLOPE], at)
    dealt = sum_of_lanes(deals)
    narrowness = min((sum_of_lanes(squares) / COMBO_COUNT) ** 0.5 / dealt, model.MOST_NARROW)
    lead = sum_of_lanes(equities) / dealt - 0.5
    return _Range(
        dealt, lead, narrowness, sum_of_lanes(edges) / dealt, sum_of_lanes(slopes) / dealt
    )


@bare_helper
def _renew(duels: Duels, duel: int, side: int, own: _Range, theirs: _Range, part: float) -> None:
    by_figure, means = duels.by_figure[duels.models[duel], side], duels.of_ranges[duel, side]
    edge = (
        theirs.to_opponent
        + own.lead * (by_figure[model.MEAN_LEAD] + own.lead * by_figure[model.MEAN_LEAD_SQUARED])
        + own.narrowness * by_figure[model.NARROWNESS]
        + theirs.narrowness * by_figure[model.THEIR_NARROWNESS]
    )
    means[0] += part * (edge - means[0])
    means[1] += part * (theirs.to_opponents_slope + own.lead * by_figure[model.LEADS] - means[1])


@bare_helper
def _fill_shares(
    duels: Duels, duel: int, side: int, against: Singles, weights: Singles, shares: Singles
) -> float:
    """Fill one side's `shares[class]`, and return their sum by `weights[class]`."""
    rows, of_ranges = duels.rows[duels.models[duel], side], duels.of_ranges[duel, side]
    edge, slope, means = spread(of_ranges[0]), spread(of_ranges[1]), spread(0)
    for at in range(0, CLASS_LANES, LANES):
        lead = load(against[duels.places[duel, 1 - side], EQUITY], at) - spread(0.5)
        by_lead = slope + load(rows[model.BY_LEAD], at) + lead * load(rows[model.BY_SQUARE], at)
        store(shares, at, edge + load(rows[model.EDGE], at) + lead * by_lead)
        means = means + load(shares, at) * load(weights, at)
    return float(sum_of_lanes(means))
