"""Solving a pot on one flop after another, and keeping what each class earned."""

from itertools import combinations
from zlib import crc32

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_SIZES, COMBO_CLASS, sum_by_class, unblocked
from pokermath.cards.deck import Cards, mask_of
from pokermath.cards.suits import RENAMED_COMBOS, symmetries
from pokermath.equity.blockers import unblocked_weight
from pokermath.kernels.arrays import Floats
from pokermath.postflop.boards import Deck
from pokermath.postflop.browse.solved_node import SolvedNode
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solver.iteration import solve
from pokermath.postflop.tree.nodes import build_tree
from pokermath.postflop.tree.sizes import Size
from pokermath.preflop.flop_model.pots import FlopPot
from pokermath.progress import finish
from pokermath.ranges import Range

WEIGHT, SHARE, EQUITY = range(3)
ACCURACY = 0.02  # of the pot

_POT = 1000
_BETS = (Size("%", 33),), (Size("%", 70),), (Size("%", 70),)
_RAISES, _FORCE_ALL_IN = (Size("%", 70),), 35
_HANDS = 240  # for each player. More flops with fewer hands tell more than the other way round
# Hands outside a range are played too, since the preflop solver asks what they would earn.
TRACE_WEIGHT, _TRACE_KEPT = 0.01, 0.25
_CANDIDATES = 40


def flops_for(pot: FlopPot, count: int) -> list[Cards]:
    """Dealt at random, but so that any first few have their share of each rank and texture."""
    flops = np.array(list(combinations(range(52), 3)))
    textures = _textures(flops)
    textures = (textures - textures.mean(axis=0)) / textures.std(axis=0)
    chance = np.random.default_rng(crc32(pot.name.encode()))
    chosen, surplus = [], np.zeros(textures.shape[1])
    for _ in range(count):
        candidates = chance.integers(len(flops), size=_CANDIDATES)
        best = candidates[np.linalg.norm(surplus + textures[candidates], axis=1).argmin()]
        surplus += textures[best]
        chosen.append(tuple(flops[best].tolist()))
    return chosen


def _textures(flops: np.ndarray) -> Floats:
    """[flop, feature]: the cards of each rank, the suits, the ranks, and whether a straight is on."""
    ranks, suits = np.eye(13)[flops // 4].sum(axis=1), np.eye(4)[flops % 4].sum(axis=1)
    different = (ranks > 0).sum(axis=1)
    is_connected = (different == 3) & (flops[:, 2] // 4 - flops[:, 0] // 4 <= 4)
    return np.column_stack([ranks, suits.max(axis=1), different, is_connected, flops[:, 2] // 4])


def solve_sample(pot: FlopPot, number: int) -> Floats:
    """[player, WEIGHT/SHARE/EQUITY, class] on the pot's flop of this number.

    The share is of the pot. The weight is how often the class meets this flop and the other range.
    """
    flop = flops_for(pot, number + 1)[number]
    chance = np.random.default_rng([crc32(pot.name.encode()), number])
    first, second = stands_for = [_thinned(held, flop, chance) for held in pot.ranges]
    weights = [
        np.maximum(held.weights, TRACE_WEIGHT) * each
        for held, each in zip(pot.ranges, stands_for, strict=True)
    ]
    ranges = Range(weights[0] / weights[0].max()), Range(weights[1] / weights[1].max())
    stack = round(_POT * pot.depth)
    game = PostflopGame(ranges, flop, _POT, stack, _BETS, _RAISES, force_allin=_FORCE_ALL_IN)
    start = SolvedNode(
        Deck(game), build_tree(game), finish(solve(game, ACCURACY, is_browsed=False)).street
    )

    sample = np.zeros((2, 3, CLASS_COUNT))
    for player, combos in enumerate((first, second)):
        met = combos * unblocked_weight(weights[1 - player]) / pot.ranges[1 - player].combos
        sample[player, WEIGHT] = total = sum_by_class(met)
        for row, figures in ((SHARE, start.evs / _POT), (EQUITY, start.equities)):
            sample[player, row] = sum_by_class(met * figures[player]) / np.maximum(total, 1e-9)
    return sample


def _thinned(held: Range, flop: Cards, chance: np.random.Generator) -> Floats:
    """By combo: how many it stands for, or 0 if it is left out. Each class keeps its fair part."""
    # Offsuit combos are many and alike, so fewer of them are needed.
    wanted = np.where(CLASS_SIZES[COMBO_CLASS] == 12, 1.0, 2.0) * unblocked(mask_of(flop))
    wanted *= np.where(held.weights > 0, 1, _TRACE_KEPT)
    kept = np.minimum(wanted * _HANDS / wanted.sum(), 1)
    # Combos that the flop doesn't tell apart stay or go together, so the solver can share their work.
    alike = RENAMED_COMBOS[symmetries(held.weights[None], flop)].min(axis=0)
    firsts = np.unique(alike)
    order = firsts[np.lexsort((chance.random(len(firsts)), COMBO_CLASS[firsts]))]
    steps = np.floor(np.cumsum(np.append(chance.random(), kept[order])))
    stands_for = np.zeros(len(kept))
    taken = order[np.diff(steps) > 0]
    stands_for[taken] = 1 / kept[taken]
    return np.asarray(stands_for[alike])
