"""The tree and the boards as flat arrays, for the kernels.

A row is one number for each of a player's hands. Each street's nodes are laid out once, for all of
its betting lines together, and every board of that street walks the same layout.
"""

from typing import NamedTuple

from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.jit import bare_helper
from pokermath.kernels.lanes import LANES
from pokermath.postflop.boards import Deck
from pokermath.postflop.solver.sweeps import Places

# A node's columns. PLAYER is 0, 1, ENDING or DEAL; a node that opens a street has a PARENT_ROW.
# One that is locked on any board has a LOCK, its row of `lock_starts`. Otherwise those two are -1.
# From REACH_ROW, for each walker, is the row of the opponent's reach: that of their last action.
PLAYER, ROW, FIRST_CHILD_ROW, CHILDREN, SLOT, PARENT_ROW, LOCK, REACH_ROW = range(8)
ENDING, DEAL = 2, 3
# A chunk's: its nodes, and then the rows of its endings, which lie together, showdowns first.
FIRST_NODE, END_NODE, FIRST_ENDING, ENDINGS, FIRST_STAKE, SHOWDOWNS = range(6)
# An ending pays a hand FLAT against every hand, SHOWDOWN more for a tie and twice that for a win,
# and SPLIT more again for a tie. SPLIT is 0 where a tie is worth the mean of a win and a loss.
FLAT, SHOWDOWN, SPLIT = range(3)
# A board's. The next board of its street has the same layout, SLOTS further on.
FIRST_SLOT, FIRST_CHILD, END_CHILD, STREET, IS_SYMMETRIC, SLOTS = range(6)


class Layout(NamedTuple):
    nodes: Integers
    child_rows: Integers  # where each node's row starts. A node's children lie together
    chunks: Integers
    street_chunks: Integers  # street s has the chunks from [s] to [s + 1]
    stakes: Singles  # [player, FLAT or SHOWDOWN or SPLIT, ending]
    boards: Integers
    chances: Floats
    orbits: Integers  # [board before the river, player, hand]
    widths: Integers  # each player's hands, padded to whole vectors; and then the stride of a row
    ending_reaches: Integers  # [walker, ending]: where the row of the opponent's reach starts
    opponents: Integers  # these three are from `sweeps_of`
    adding: Places
    lookups: Places
    ranges: Singles  # [player, hand]
    lock_starts: Integers  # [lock, board]: a place in `locks`, or -1
    locks: Singles  # as a decision's slots: how often the action is taken, or -1 if it is free


@bare_helper
def children_of(layout: Layout, node: int) -> slice:
    """Return the node's part of `child_rows`."""
    first = layout.nodes[node, FIRST_CHILD_ROW]
    return slice(first, first + layout.nodes[node, CHILDREN])


def widths_of(deck: Deck) -> tuple[int, int]:
    """Pad each player's hands, and one empty hand, to whole vectors."""
    first, second = deck.hands
    return (len(first) // LANES + 1) * LANES, (len(second) // LANES + 1) * LANES
