"""What the actions so far say about the cards: ranges, the cards they use up, and what comes next.

Card removal is exact between two seats that are set against each other. Every other seat leaves a
hint: for each rank, how much likelier its actions are if a card of that rank is known to be elsewhere.
A seat that folded held low cards more often than high ones, so it leaves the deck rich in aces.
Hints are logarithms, and so those of several seats add up.
"""

from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_LANES, CLASS_RANKS, COMBO_COUNT
from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.jit import helper, kernel
from pokermath.preflop.solver.layout import CHANCES, NOBODY, ROOT, TreeArrays, padded
from pokermath.table.table import MOST_IN

RANK_COUNT = 13
_HIGH, _LOW = CLASS_RANKS.T.copy()
# [rank, class]: the chance of being dealt that class with one given card of that rank in it.
_HOLDS = padded(np.eye(RANK_COUNT)[CLASS_RANKS].sum(axis=1).T / 4) * CHANCES
_ONE_COMBO = np.float32(1 / COMBO_COUNT)
# Keeps weights clear of denormal floats, which are very slow, and sums clear of zero.
_FLOOR = np.float32(1e-12)


class Beliefs(NamedTuple):
    ranges: Singles  # [node, class]: of the seat that just acted, scaled to a mean of 1
    hints: Singles  # [node, rank]: what that range leaves
    # [node, viewer, viewer's class]: the chance of the action that led here. Viewer 0 is any seat
    # that hasn't entered, and the others are as in the decision's `TreeArrays.players`.
    chances: Singles
    reaches: Floats  # [node]: how often a deal comes this way


def empty_beliefs(nodes: int) -> Beliefs:
    return Beliefs(
        ranges=np.ones((nodes, CLASS_LANES), np.float32),
        hints=np.zeros((nodes, RANK_COUNT), np.float32),
        chances=np.zeros((nodes, MOST_IN, CLASS_LANES), np.float32),
        reaches=np.ones(nodes),
    )


@kernel
def update_beliefs(layout: TreeArrays, plays: Singles, beliefs: Beliefs) -> None:
    """Fill every array of `beliefs`, going down the tree from the first decision.

    `plays[node, class]` is how often the class takes the action that leads to the node.
    """
    work = np.zeros((4, CLASS_LANES), np.float32)
    by_rank = np.zeros(RANK_COUNT, np.float32)
    for node in range(len(plays)):
        if node != ROOT:
            _narrow_range(layout, plays, beliefs, node)
        for viewer in range(MOST_IN if layout.widths[node] else 0):
            if layout.players[node, viewer] != NOBODY:
                _view_decision(layout, plays, beliefs, node, viewer, work, by_rank)


@helper
def _narrow_range(layout: TreeArrays, plays: Singles, beliefs: Beliefs, node: int) -> None:
    parent = layout.parents[node]
    earlier, ranges = layout.latest[parent, layout.actors[parent]], beliefs.ranges
    total = np.float32(0)
    for hand in range(CLASS_LANES):
        ranges[node, hand] = ranges[earlier, hand] * plays[node, hand]
        total += ranges[node, hand] * CHANCES[hand]
    for hand in range(CLASS_LANES):
        ranges[node, hand] = ranges[node, hand] / total + _FLOOR
    for rank in range(0 if layout.is_hidden[node] else RANK_COUNT):
        held = np.float32(0)
        for hand in range(CLASS_LANES):
            held += ranges[node, hand] * _HOLDS[rank, hand]
        beliefs.hints[node, rank] = np.log((1 - held) * 52 / 50)  # two random cards leave 0


@helper
def _view_decision(
    layout: TreeArrays,
    plays: Singles,
    beliefs: Beliefs,
    node: int,
    viewer: int,
    work: Singles,
    by_rank: Singles,
) -> None:
    """Fill the chance of each action at this node, as each class of the viewer's sees it.

    `work[4, class]` and `by_rank[rank]` are scratch space.
    """
    actor, seat, latest = layout.actors[node], layout.players[node, viewer], layout.latest[node]
    acting, viewing, taken, whole = work[0], work[1], work[2], work[3]
    sum_hints(beliefs, latest, actor, seat, NOBODY, by_rank)
    weigh_ranks(by_rank, 2)
    tilt(beliefs.ranges[latest[actor]], by_rank, acting)
    tilt(beliefs.ranges[latest[seat] if viewer else ROOT], by_rank, viewing)

    whole[:] = _FLOOR
    for child in layout.children[node, : layout.widths[node]]:
        total, chances = np.float32(0), beliefs.chances[child, viewer]
        for hand in range(CLASS_LANES):
            taken[hand] = acting[hand] * (plays[child, hand] + _FLOOR)
            total += taken[hand] * CHANCES[hand]
        for rank in range(RANK_COUNT):
            held = np.float32(0)
            for hand in range(CLASS_LANES):
                held += taken[hand] * _HOLDS[rank, hand]
            by_rank[rank] = held
        # Less the combos that hold either of the viewer's cards; the one with both went twice.
        for hand in range(CLASS_COUNT):
            blocked = by_rank[_HIGH[hand]] + by_rank[_LOW[hand]] - taken[hand] * _ONE_COMBO
            chances[hand] = total - blocked
            whole[hand] += chances[hand]

    # The last viewer's is the best-informed figure, and so the one that stays in `reaches`.
    everything = 0.0
    for child in layout.children[node, : layout.widths[node]]:
        seen, chances = np.float32(0), beliefs.chances[child, viewer]
        for hand in range(CLASS_LANES):
            seen += chances[hand] * viewing[hand] * CHANCES[hand]
            chances[hand] /= whole[hand]
        beliefs.reaches[child] = seen
        everything += beliefs.reaches[child]
    for child in layout.children[node, : layout.widths[node]]:
        beliefs.reaches[child] *= beliefs.reaches[node] / everything


@helper
def sum_hints(
    beliefs: Beliefs, latest: Integers, first: int, second: int, third: int, by_rank: Singles
) -> None:
    """Fill `by_rank[rank]` with the sum of the hints of every seat but these three.

    `latest[seat]` is the node of each seat's last action.
    """
    by_rank[:] = 0
    for seat in range(len(latest)):
        if seat != first and seat != second and seat != third:
            for rank in range(RANK_COUNT):
                by_rank[rank] += beliefs.hints[latest[seat], rank]


@helper
def hint_strength(known_cards: int) -> float:
    """A hint is for one known card. With more of them known, each takes more from what is left."""
    return 51 / (52 - known_cards)


@helper
def weigh_ranks(by_rank: Singles, players: int) -> None:
    """Turn summed hints into a weight for each rank in these players' hands."""
    for rank in range(RANK_COUNT):
        by_rank[rank] = np.exp(by_rank[rank] * np.float32(hint_strength(2 * players)))


@helper
def tilt(held: Singles, by_rank: Singles, tilted: Singles) -> None:
    """Fill `tilted[class]` from the range `held[class]`, weighting each card by `by_rank[rank]`."""
    for hand in range(CLASS_COUNT):
        tilted[hand] = held[hand] * by_rank[_HIGH[hand]] * by_rank[_LOW[hand]]
