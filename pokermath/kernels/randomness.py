"""Random numbers for kernels: SplitMix64, whose nth number needs no other, so it vectorises."""

import numpy as np

from pokermath.kernels.arrays import Floats, Integers
from pokermath.kernels.jit import bare_helper, helper, kernel

_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIXERS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_CERTAIN = 1 << 32


def new_stream(seed: int, *part: int) -> Integers:
    """A stream is one number: how far along the sequence it is. A seed picks where it starts,
    and each part of one calculation starts somewhere else."""
    return np.random.SeedSequence(seed, spawn_key=part).generate_state(1, np.uint64).view(np.int64)


@helper
def reserve(stream: Integers, count: int) -> int:
    """Take `count` positions of the stream, and return the first."""
    first = int(stream[0])
    stream[0] = first + count
    return first


@helper
def random_bits(position: int) -> int:
    return _mixed(np.uint64(position) * _STEP)


@bare_helper
def fill_with_bits(stream: Integers, words: Integers) -> None:
    state = np.uint64(reserve(stream, len(words))) * _STEP
    for word in range(len(words)):
        words[word] = _mixed(state)
        state += _STEP


@helper
def _mixed(bits: np.uint64) -> int:
    bits = (bits ^ bits >> np.uint64(30)) * _MIXERS[0]
    bits = (bits ^ bits >> np.uint64(27)) * _MIXERS[1]
    return np.int64(bits ^ bits >> np.uint64(31))  # type: ignore[return-value]


@helper
def random_fraction(position: int) -> float:
    return (random_bits(position) & (1 << 53) - 1) / (1 << 53)


@kernel
def alias_table(items: Integers, chances: Floats) -> Integers:
    """Walker's table for drawing one of some 16-bit items, by its chance, in one step.

    A row is `threshold << 32 | own item << 16 | other item`. The rows are padded to a power of
    two, so that picking one by masking bits is exactly even.
    """
    size = 1
    while size < len(items):
        size *= 2
    owners, heights, table = np.empty(size, np.int64), np.zeros(size), np.empty(size, np.int64)
    for row in range(size):
        owners[row] = items[row % len(items)]
        heights[row] = chances[row] * size if row < len(items) else 0.0
        table[row] = owners[row] << 16 | owners[row]
    short = [row for row in range(size) if heights[row] < 1]
    tall = [row for row in range(size) if heights[row] >= 1]
    while short and tall:
        row, donor = short.pop(), tall[-1]
        table[row] = int(heights[row] * _CERTAIN) << 32 | owners[row] << 16 | owners[donor]
        heights[donor] -= 1 - heights[row]
        if heights[donor] < 1:
            short.append(tall.pop())
    return table


@helper
def pick_row(table: Integers, bits: int) -> int:
    """The first half of a draw from an alias table, which uses the low bits."""
    return int(table[np.uint64(bits & len(table) - 1)])


@helper
def pick_item(row: int, bits: int) -> int:
    """The second half, which uses the high bits."""
    return np.uint16(row >> 16 if np.uint32(bits >> 32) < np.uint32(row >> 32) else row)  # type: ignore[return-value]
