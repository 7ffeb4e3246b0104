"""Giving each node of some betting lines its row and its slots, and each ending its lane."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.jit import bare_helper, kernel
from pokermath.kernels.lanes import LANES
from pokermath.postflop.payoffs import LOSE, TIE, WIN, Payoffs
from pokermath.postflop.solver.layout import (
    CHILDREN,
    DEAL,
    END_NODE,
    ENDING,
    ENDINGS,
    FIRST_CHILD_ROW,
    FIRST_ENDING,
    FIRST_NODE,
    FIRST_STAKE,
    FLAT,
    LOCK,
    PARENT_ROW,
    PLAYER,
    REACH_ROW,
    ROW,
    SHOWDOWN,
    SHOWDOWNS,
    SLOT,
    SPLIT,
)
from pokermath.postflop.tree.nodes import RIVER, Node

Line = tuple[Node | None, list[Node]]  # the node that led to it, and its own

# River lines are worked through this many endings at a time, so that their rows stay in the cache.
_CHUNK_ENDINGS = 4 * LANES
# The columns that describe a node. Only the first of a line has a parent, which is a node's number.
_KIND, _CHILDREN, _LOCK, _STREET, _PARENT = range(5)
_FOLD = DEAL + 1  # a kind, beside those of the PLAYER column


class FlatTree(NamedTuple):
    arrays: tuple[Integers, Integers, Integers, Integers, Singles]  # a Layout's first five
    ending_reaches: Integers
    ending_lines: Integers  # [ending]: the row that its street's betting began from
    numbers: dict[Node | None, int]  # each node's place in `Layout.nodes`
    rows: int
    slots: list[int]  # by street, on one board


def streets_of(root: Node) -> list[list[Line]]:
    """List each street's betting lines."""
    streets: list[list[Line]] = [[] for _ in range(RIVER + 1)]
    streets[root.street].append((None, root.on_this_street()))
    for lines in streets[:RIVER]:
        for node in (node for _, nodes in lines for node in nodes):
            if opening := node.next_street:
                streets[opening.street].append((node, opening.on_this_street()))
    return streets


def flatten(
    payoffs: Payoffs,
    streets: list[list[Line]],
    roots: Sequence[Node | None],
    widths: tuple[int, int],
    lock_rows: dict[Node, int],
) -> FlatTree:
    """Lay out these lines. The `roots` have the first rows, which hold ranges and take values."""
    nodes = [node for lines in streets for _, own in lines for node in own]
    numbers = {node: at for at, node in enumerate([*nodes, *roots])}
    described: list[int] = []
    endings = []
    for street, lines in enumerate(streets):
        for parent, own in lines:
            number = numbers[parent]
            for node in own:
                if (kind := node.player) is None:
                    kind = DEAL if node.next_street else ENDING if node.folder is None else _FOLD
                    endings += [node] * (kind != DEAL)
                described += kind, len(node.children), lock_rows.get(node, -1), street, number
                number = -1
    table = np.array(described, np.int64).reshape(len(nodes), -1)
    arrays, reaches, began, rows, slots = _flattened(
        table, len(roots), widths, payoffs.at(endings), payoffs.pot
    )
    return FlatTree(arrays, reaches, began, numbers, rows, slots.tolist())


@kernel
def _flattened(
    described: Integers, roots: int, widths: tuple[int, int], payoffs: Floats, pot: float
) -> tuple[
    tuple[Integers, Integers, Integers, Integers, Singles], Integers, Integers, int, Integers
]:
    count, stride = len(described), max(widths)
    chunks, street_chunks = (
        np.zeros((count, SHOWDOWNS + 1), np.int64),
        np.zeros(RIVER + 2, np.int64),
    )
    lanes = _split_into_chunks(described, chunks, street_chunks)
    chunks = chunks[: street_chunks[-1]]

    nodes = np.zeros((count + roots, REACH_ROW + 2), np.int64)
    for root in range(roots):
        for column in (ROW, REACH_ROW, REACH_ROW + 1):
            nodes[count + root, column] = root
    rows = _give_rows(described, chunks, street_chunks, roots, nodes)
    child_rows, slots = np.zeros(count, np.int64), np.zeros(RIVER + 1, np.int64)
    _join_up(described, widths, nodes, child_rows, slots)

    stakes = np.zeros((2, SPLIT + 1, lanes), np.float32)
    reaches, lines = np.zeros((2, lanes), np.int64), np.zeros(lanes, np.int64)
    ending = line = 0
    for chunk in chunks:
        for node in nodes[chunk[FIRST_NODE] : chunk[END_NODE]]:
            line = node[PARENT_ROW] if node[PARENT_ROW] >= 0 else line
            if node[PLAYER] == ENDING:
                lane = chunk[FIRST_STAKE] + node[ROW] - chunk[FIRST_ENDING]
                lines[lane] = line
                for player in range(2):
                    reaches[player, lane] = node[REACH_ROW + player] * stride
                    _set_stakes(stakes[player], lane, payoffs[ending, player], pot)
                ending += 1
    return (nodes[:count], child_rows, chunks, street_chunks, stakes), reaches, lines, rows, slots


@bare_helper
def _split_into_chunks(described: Integers, chunks: Integers, street_chunks: Integers) -> int:
    """Fill in all of each chunk but its FIRST_ENDING, and return how many lanes they take."""
    last, end, lanes = -1, 0, 0
    while end < len(described):
        first, street, showdowns, endings = end, described[end, _STREET], 0, 0
        while end < len(described) and (end == first or described[end, _PARENT] < 0):
            showdowns += described[end, _KIND] == ENDING
            endings += described[end, _KIND] == ENDING or described[end, _KIND] == _FOLD
            end += 1
        is_new_street = not first or described[first - 1, _STREET] != street
        if is_new_street or (street == RIVER and chunks[last, ENDINGS] + endings > _CHUNK_ENDINGS):
            last += 1
            chunks[last, FIRST_NODE], chunks[last, FIRST_STAKE] = first, lanes
        chunks[last, END_NODE] = end
        chunks[last, SHOWDOWNS] += showdowns
        chunks[last, ENDINGS] += endings
        lanes = chunks[last, FIRST_STAKE] + _whole_vectors(chunks[last, ENDINGS])
        for later in range(street + 1, len(street_chunks)):
            street_chunks[later] = last + 1
    return lanes


@bare_helper
def _give_rows(
    described: Integers, chunks: Integers, street_chunks: Integers, roots: int, nodes: Integers
) -> int:
    """Return how many rows there are. The chunks of one street take turns with the same ones."""
    rows = roots
    for street in range(RIVER + 1):
        base = rows
        for chunk in chunks[street_chunks[street] : street_chunks[street + 1]]:
            showdown = chunk[FIRST_ENDING] = base
            fold, other = base + chunk[SHOWDOWNS], base + _whole_vectors(chunk[ENDINGS])
            for node in range(chunk[FIRST_NODE], chunk[END_NODE]):
                if described[node, _KIND] == ENDING:
                    nodes[node, ROW], showdown = showdown, showdown + 1
                elif described[node, _KIND] == _FOLD:
                    nodes[node, ROW], fold = fold, fold + 1
                else:
                    nodes[node, ROW], other = other, other + 1
            rows = max(rows, other)
    return rows


@bare_helper
def _join_up(
    described: Integers,
    widths: tuple[int, int],
    nodes: Integers,
    child_rows: Integers,
    slots: Integers,
) -> None:
    """Fill in the rest of each node. A line has its parents first, and its siblings together."""
    child = 0
    for number, (kind, children, lock, street, parent) in enumerate(described):
        node = nodes[number]
        node[PLAYER], node[PARENT_ROW] = ENDING if kind == _FOLD else kind, -1
        if parent >= 0:
            child, node[PARENT_ROW] = number + 1, nodes[parent, ROW]
            for walker in range(2):
                node[REACH_ROW + walker] = nodes[parent, REACH_ROW + walker]
        node[FIRST_CHILD_ROW], node[CHILDREN] = child, children
        node[LOCK], node[SLOT] = lock, slots[street]
        child_rows[number] = node[ROW] * max(widths)
        for _ in range(children):
            nodes[child, REACH_ROW + kind] = node[REACH_ROW + kind]
            nodes[child, REACH_ROW + 1 - kind] = nodes[child, ROW]
            slots[street] += widths[kind]
            child += 1


@bare_helper
def _set_stakes(stakes: Singles, lane: int, payoffs: Floats, pot: float) -> None:
    """Stakes are in pots, and are counted from half of the starting one."""
    lose, tie, win = payoffs[LOSE] / pot - 0.5, payoffs[TIE] / pot - 0.5, payoffs[WIN] / pot - 0.5
    stakes[FLAT, lane], stakes[SHOWDOWN, lane] = lose, (win - lose) / 2
    stakes[SPLIT, lane] = tie - (win + lose) / 2


@bare_helper
def _whole_vectors(count: int) -> int:
    return -(-count // LANES) * LANES
