"""Putting combos in order of strength on one board, in groups that tie."""

from typing import NamedTuple

import numpy as np

from pokermath.cards.evaluator import rank_sevens
from pokermath.kernels.arrays import Integers, Masks
from pokermath.kernels.jit import helper, kernel

# A board gives at most 91 strengths by rank and 78 by flush, so groups are few. Hashing combos into
# them and ordering only the groups is several times quicker than sorting the combos.
_MOST_GROUPS = 256
_HASH_BITS = 11
_HASH_FACTOR = 0x9E3779B1
_BLOCKED = 1  # below every strength
_VECTOR_LANES = 32


class Ordering(NamedTuple):
    """The combos to order, the last order found, and room to work. A slot is a place in `masks`."""

    masks: Masks
    slots: Integers  # weakest first
    bounds: Integers  # group g is slots[bounds[g] : bounds[g + 1]]
    halves: Integers
    strengths: Integers
    buckets: Integers  # each slot's place in the hash table
    table: Integers  # [0] is the strength in each bucket, [1] its size and then its next position
    groups: Integers  # [0] is each group's strength, [1] its bucket, [2] the buckets in order


@kernel
def new_ordering(masks: Masks) -> Ordering:
    lanes = -(-len(masks) // _VECTOR_LANES) * _VECTOR_LANES  # no slow scalar tail
    halves = np.zeros((2, lanes), np.int32)
    for lane in range(lanes):
        mask = masks[min(lane, len(masks) - 1)]
        halves[0, lane], halves[1, lane] = mask, mask >> 32
    return Ordering(
        masks=masks,
        slots=np.zeros(len(masks), np.uint16),
        bounds=np.zeros(_MOST_GROUPS + 1, np.uint32),
        halves=halves,
        strengths=np.zeros(lanes, np.int32),
        buckets=np.zeros(len(masks), np.uint16),
        table=np.zeros((2, 1 << _HASH_BITS), np.int32),
        groups=np.zeros((3, _MOST_GROUPS), np.int32),
    )


@kernel
def order_on(ordering: Ordering, board: int) -> int:
    """Order the combos that a five-card board doesn't block. Returns the number of groups."""
    masks, slots, bounds, halves, strengths, buckets, table, groups = ordering
    rank_sevens(halves, board, strengths)
    for slot in range(len(masks)):
        strengths[slot] = _BLOCKED if masks[slot] & board else strengths[slot]

    found = 0
    for slot in range(len(masks)):
        strength = strengths[slot]
        bucket = (strength * _HASH_FACTOR >> 32 - _HASH_BITS) & (1 << _HASH_BITS) - 1
        while table[0, bucket] != strength:
            if table[0, bucket] == 0:
                table[0, bucket] = groups[0, found] = strength
                groups[1, found] = bucket
                found += 1
            else:
                bucket = (bucket + 1) & (1 << _HASH_BITS) - 1
        buckets[slot] = bucket
        table[1, bucket] += 1

    # Counting the weaker groups has no branch to mispredict, which a sort has many of.
    lanes = -(-found // _VECTOR_LANES) * _VECTOR_LANES
    group_strengths = groups[0]
    group_strengths[found:lanes] = np.iinfo(np.int32).max
    for group in range(found):
        weaker = np.int32(0)
        for other in range(lanes):
            weaker = np.int32(weaker + (group_strengths[other] < group_strengths[group]))
        groups[2, weaker] = groups[1, group]

    position = live = 0
    for group in range(found):
        bucket = groups[2, group]
        bounds[live] = position
        live += table[0, bucket] != _BLOCKED
        position, table[1, bucket] = position + table[1, bucket], position
    bounds[live] = position

    for slot in range(len(masks)):
        slots[np.uint32(table[1, buckets[slot]])] = slot
        table[1, buckets[slot]] += 1
    for group in range(found):
        table[0, groups[1, group]] = table[1, groups[1, group]] = 0
    return live


@helper
def tie_all(ordering: Ordering) -> int:
    """Put every combo in one group. Returns the number of groups."""
    for slot in range(len(ordering.slots)):
        ordering.slots[slot] = slot
    ordering.bounds[0], ordering.bounds[1] = 0, len(ordering.slots)
    return 1
