"""Every way to give each player a combo from their range, in blocks."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pokermath.cards.combos import COMBO_MASKS
from pokermath.kernels.arrays import Floats, Integers
from pokermath.kernels.jit import kernel

# A block also ends after this many tries, so that a search full of dead ends can still be stopped.
_MOST_TRIES = 10_000_000


@dataclass(frozen=True, eq=False)
class Pairings:
    combos: Integers  # [pairing, player]
    weights: Floats


def list_pairings(weights: Floats, block_size: int) -> Iterator[Pairings]:
    """From weights by [player, combo]. A block may be empty."""
    sizes = np.count_nonzero(weights, axis=1)
    order = np.argsort(sizes, kind="stable")  # narrow ranges first, so dead ends show early
    offered = np.concatenate([np.flatnonzero(weights[player]) for player in order])
    starts = np.concatenate([[0], sizes[order].cumsum()])
    cursors, depth = starts[:-1].copy(), 0
    while depth >= 0:
        combos, products = np.empty((block_size, len(order)), np.uint16), np.empty(block_size)
        found, depth = _walk(weights, order, offered, starts, cursors, depth, combos, products)
        yield Pairings(combos[:found], products[:found])


@kernel
def _walk(
    weights: Floats,
    order: Integers,
    offered: Integers,
    starts: Integers,
    cursors: Integers,
    depth: int,
    combos: Integers,
    products: Floats,
) -> tuple[int, int]:
    """Go on with a depth-first search. `cursors` is the next combo to try at each depth.

    Returns how many pairings were written, and the depth reached, which is -1 at the end.
    """
    used = found = 0
    for level in range(depth):
        used |= COMBO_MASKS[offered[cursors[level] - 1]]
    for _ in range(_MOST_TRIES):
        if cursors[depth] == starts[depth + 1]:
            cursors[depth] = starts[depth]
            depth -= 1
            if depth < 0:
                break
            used ^= COMBO_MASKS[offered[cursors[depth] - 1]]
            continue
        if found == len(products):
            break
        mask = COMBO_MASKS[offered[cursors[depth]]]
        cursors[depth] += 1
        if mask & used:
            continue
        if depth + 1 < len(order):
            used |= mask
            depth += 1
            continue
        product = 1.0
        for level in range(len(order)):
            combo = offered[cursors[level] - 1]
            combos[found, order[level]] = combo
            product *= weights[order[level], combo]
        products[found] = product
        found += 1
    return found, depth
