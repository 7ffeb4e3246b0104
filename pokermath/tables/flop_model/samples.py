"""Solving a pot on one flop after another, and keeping what each combo earned."""

from itertools import combinations
from zlib import crc32

import numpy as np

from pokermath.cards.combos import CLASS_CHANCES, CLASS_SIZES, COMBO_CLASS, COMBO_COUNT, unblocked
from pokermath.cards.deck import Cards, mask_of
from pokermath.cards.suits import RENAMED_COMBOS, symmetries
from pokermath.equity.blockers import unblocked_weight
from pokermath.kernels.arrays import Floats
from pokermath.postflop.browse.solved_node import SolvedNode
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.payoffs import LOSE, WIN
from pokermath.postflop.solver.packing import first_street_of
from pokermath.postflop.solver.quick import QuickStrategies
from pokermath.postflop.tree.nodes import RIVER, Node
from pokermath.postflop.tree.sizes import Size
from pokermath.ranges import Range
from pokermath.tables.flop_model.pots import FlopPot
from pokermath.value.payouts import Payouts

WEIGHT, SHARE, EQUITY = range(3)

_POT = 1000
_BETS = (Size("%", 33),), (Size("%", 70),), (Size("%", 70),)
_RAISES, _FORCE_ALL_IN = (Size("%", 70),), 35
_ITERATIONS = 50  # a hand's value at the start settles long before its play does
_HANDS = 185  # for each player. More flops with fewer hands tell more than the other way round
# Hands outside a range are played too, since the preflop solver asks what they would earn.
_TRACE, _TRACE_KEPT = 0.01, 0.2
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


def played_ranges(pot: FlopPot) -> Floats:
    """Return [player, class] weights, in which every class has at least a trace."""
    return np.asarray(np.maximum(pot.ranges, _TRACE * (pot.ranges @ CLASS_CHANCES)[:, None]))


def solve_sample(pot: FlopPot, number: int) -> Floats:
    """Return [player, WEIGHT/SHARE/EQUITY, combo] on the pot's flop of this number.

    The weight is how often the combo meets this flop and the other range. A share of 0 is worth as
    much as losing a checked-down pot, and a share of 1 as much as winning it.
    """
    flop = flops_for(pot, number + 1)[number]
    chance = np.random.default_rng([crc32(pot.name.encode()), number])
    stands_for = [_thinned(Range.of_classes(held), flop, chance) for held in pot.ranges]
    whole = played_ranges(pot)[:, COMBO_CLASS]
    weights = whole * stands_for
    first, second = (Range(each / each.max()) for each in weights)
    solver = QuickStrategies(_game_of(pot, (first, second), flop))
    list(solver.learn_until(_ITERATIONS))
    start = SolvedNode(
        solver.deck, solver.root, first_street_of(solver, is_whole=False, is_quick=True)
    )
    (checked_down,) = solver.payoffs.at([Node(solver.deck.game.opening, RIVER, None)])

    sample = np.zeros((2, 3, COMBO_COUNT))
    for player, combos in enumerate(stands_for):
        met = combos * unblocked_weight(weights[1 - player]) / whole[1 - player].sum()
        swing = checked_down[player, WIN] - checked_down[player, LOSE]
        sample[player] = met, start.evs[player] / swing, start.equities[player]
    return sample


def _game_of(pot: FlopPot, ranges: tuple[Range, Range], flop: Cards) -> PostflopGame:
    table, betting, scale = pot.table, pot.betting, _POT / pot.betting.pot
    others = [seat for seat in range(len(table.stacks)) if seat not in betting.live]
    seats = [*betting.playing_on, *others]
    first, second, *rest = (round(betting.behind(seat) * scale) for seat in seats)
    stack, payouts = min(first, second), Payouts.at(table).reseated(seats, scale)
    return PostflopGame(
        *(ranges, flop, _POT, stack, _BETS, _RAISES),
        force_allin=_FORCE_ALL_IN,
        rake=table.rake,
        rake_cap=table.rake_cap and table.rake_cap * scale,
        payouts=payouts,
        other_chips=(first - stack, second - stack, *rest),
    )


def _thinned(held: Range, flop: Cards, chance: np.random.Generator) -> Floats:
    """By combo: how many it stands for, or 0 if it is left out. Each class keeps its fair part."""
    # Offsuit combos are many and alike, so fewer of them are needed.
    wanted = np.where(CLASS_SIZES[COMBO_CLASS] == 12, 1.0, 2.0) * unblocked(mask_of(flop))
    wanted *= np.maximum(held.weights**0.5, _TRACE_KEPT)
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
