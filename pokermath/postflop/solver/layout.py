"""The tree and the boards as flat arrays, for the kernels.

A row is one number for each of a player's hands. Each street's nodes are laid out once, for all of
its betting lines together, and every board of that street walks the same layout.
"""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokermath.cards.deck import Cards
from pokermath.kernels.arrays import Floats, Integers
from pokermath.kernels.jit import bare_helper
from pokermath.kernels.lanes import LANES
from pokermath.postflop.boards import Deck
from pokermath.postflop.payoffs import Payoffs
from pokermath.postflop.solver.sweeps import Places, sweeps_of
from pokermath.postflop.tree.nodes import RIVER, Node
from pokermath.postflop.tree.paths import follow, locked_nodes

Singles = NDArray[np.float32]
Line = tuple[Node | None, list[Node]]  # the node that led to it, and its own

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
# River lines are worked through this many endings at a time, so that their rows stay in the cache.
_CHUNK_ENDINGS = 4 * LANES


class Layout(NamedTuple):
    nodes: Integers
    child_rows: Integers  # where each starts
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


def widths_of(deck: Deck) -> list[int]:
    return [-(-(len(hands) + 1) // LANES) * LANES for hands in deck.hands]  # and an empty hand


def streets_of(root: Node) -> list[list[Line]]:
    """Each street's betting lines."""
    streets: list[list[Line]] = [[] for _ in range(RIVER + 1)]
    streets[root.street].append((None, root.on_this_street()))
    for lines in streets:
        for node in (node for _, nodes in lines for node in nodes):
            if opening := node.next_street:
                streets[opening.street].append((node, opening.on_this_street()))
    return streets


def lay_out(
    root: Node, deck: Deck, payoffs: Payoffs, held: dict[str, Floats], last_street: int
) -> tuple[Layout, dict[Node, tuple[int, int]], int]:
    """Also each node's row and slot, and the number of rows.

    `held` has [action, combo] frequencies by path. Each locks every action of its decision.
    """
    widths, locked = widths_of(deck), locked_nodes(deck.game, root)
    for path, frequencies in held.items():
        place = follow(deck.game, root, path)
        locked[place.dealt, place.node] = dict(enumerate(frequencies))
    lock_rows = {node: at for at, node in enumerate(dict.fromkeys(node for _, node in locked))}
    tree = flatten(payoffs, streets_of(root), [None], widths, lock_rows)
    layout = Layout(
        *tree.arrays,
        *_boards(tree.slots, deck),
        np.array([*widths, max(widths)], np.int64),
        tree.ending_reaches,
        *sweeps_of(deck, max(widths), last_street),
        np.array(
            [
                _padded(row[hands], max(widths))
                for row, hands in zip(deck.scaled, deck.hands, strict=True)
            ]
        ),
        *_locks(deck, locked, lock_rows),
    )
    return layout, tree.places, tree.rows


class FlatTree(NamedTuple):
    arrays: tuple[Integers, Integers, Integers, Integers, Singles]  # a Layout's first five
    ending_reaches: Integers
    ending_lines: Integers  # [ending]: the row that its street's betting began from
    places: dict[Node, tuple[int, int]]  # each node's row and slot
    rows: int
    slots: list[int]  # by street, on one board


def flatten(
    payoffs: Payoffs,
    streets: list[list[Line]],
    roots: Sequence[Node | None],
    widths: list[int],
    lock_rows: dict[Node, int],
) -> FlatTree:
    """Lay out these lines. The `roots` have the first rows, which hold ranges and take values."""
    table: list[int] = []
    child_rows: list[int] = []
    lanes: list[Node] = []  # the endings, with each chunk's last repeated to fill its vectors
    chunks, street_chunks, slots = [], [0], []
    rows = {root: row for row, root in enumerate(roots)}
    reach_rows = {root: (row, row) for root, row in rows.items()}
    line_rows: dict[Node, int] = {}
    places: dict[Node, tuple[int, int]] = {}
    base = most = len(roots)
    for street, lines in enumerate(streets):
        slot = 0
        for chunk in _chunks(lines) if street == RIVER else filter(None, [lines]):
            showdowns, folds, others = _by_kind(node for _, own in chunk for node in own)
            endings, first_node = showdowns + folds, len(places)
            padding = endings[-1:] * (-len(endings) % LANES)
            first_other = base + len(endings) + len(padding)
            rows.update(zip(endings, count(base), strict=False))
            rows.update(zip(others, count(first_other), strict=False))
            for parent, own in chunk:
                reach_rows[own[0]] = reach_rows[parent]
                line_rows |= dict.fromkeys(own, rows[parent])
                for node in own:
                    player, children = _kind_of(node), node.children
                    first, second = reach_rows[node]
                    parent_row = rows[parent] if node is own[0] else -1
                    table += player, rows[node], len(child_rows), len(children), slot, parent_row
                    table += lock_rows.get(node, -1), first, second
                    places[node] = rows[node], slot
                    for child in children:
                        child_rows.append(row := rows[child])
                        reach_rows[child] = (row, second) if player else (first, row)
                        slot += widths[player]
            chunks.append((first_node, len(places), base, len(endings), len(lanes), len(showdowns)))
            lanes += endings + padding
            most = max(most, first_other + len(others))
        street_chunks.append(len(chunks))
        slots.append(slot)
        base = most

    arrays = (
        np.array(table, np.int64).reshape(len(places), -1),
        np.array(child_rows, np.int64) * max(widths),
        np.array(chunks, np.int64),
        np.array(street_chunks, np.int64),
        _stakes_of(payoffs.at(lanes), payoffs.pot),
    )
    reaches = [[reach_rows[node][walker] for node in lanes] for walker in range(2)]
    began = np.array([line_rows[node] for node in lanes])
    return FlatTree(arrays, np.array(reaches, np.int64) * max(widths), began, places, most, slots)


def _kind_of(node: Node) -> int:
    """Return what its PLAYER column holds."""
    return node.player if node.player is not None else DEAL if node.next_street else ENDING


def _by_kind(nodes: Iterable[Node]) -> tuple[list[Node], ...]:
    """Split nodes into showdowns, folds and the rest."""
    showdowns, folds, others = [], [], []
    for node in nodes:
        if _kind_of(node) != ENDING:
            others.append(node)
        elif node.folder is None:
            showdowns.append(node)
        else:
            folds.append(node)
    return showdowns, folds, others


def _chunks(lines: list[Line]) -> list[list[Line]]:
    chunks: list[list[Line]] = []
    held = 0
    for line in lines:
        endings = [*map(_kind_of, line[1])].count(ENDING)
        if not chunks or held + endings > _CHUNK_ENDINGS:
            chunks.append([])
            held = 0
        chunks[-1].append(line)
        held += endings
    return chunks


def _stakes_of(payoffs: Floats, pot: float) -> Singles:
    """Turn [ending, player, result] payoffs into `Layout.stakes`.

    They are in pots, and counted from half of the starting one.
    """
    lose, tie, win = payoffs.T / pot - 0.5
    stakes = np.array([lose, (win - lose) / 2, tie - (win + lose) / 2], np.float32)
    return stakes.swapaxes(0, 1).copy()


def _padded(by_hand: Floats, width: int) -> Singles:
    row = np.zeros(width, np.float32)
    row[: len(by_hand)] = by_hand
    return row


def _locks(
    deck: Deck, locked: dict[tuple[Cards, Node], dict[int, Floats]], rows: dict[Node, int]
) -> tuple[Integers, Singles]:
    starts, blocks = np.full((len(rows), len(deck.boards)), -1, np.int64), [np.zeros(0, np.float32)]
    for (dealt, node), actions in locked.items():
        assert node.player is not None
        width, hands = widths_of(deck)[node.player], deck.hands[node.player]
        block = np.full((len(node.children), width), -1, np.float32)
        for action, weights in actions.items():
            block[action] = _padded(weights[hands], width)
        if len(actions) == len(block):  # a hand that can't be held here must still do something
            block[0] += np.maximum(1 - block.sum(axis=0), 0)
        starts[rows[node], deck.board_after(dealt)[0]] = sum(map(len, blocks))
        blocks.append(block.reshape(len(block), -1, LANES).transpose(1, 0, 2).ravel())
    return starts, np.concatenate(blocks)


def _boards(slots: list[int], deck: Deck) -> tuple[Integers, Floats, Integers]:
    first, rows = 0, []
    early = [board for board in deck.boards if board.street < RIVER]
    orbits = np.zeros((len(early), 2, max(widths_of(deck))), np.int64)
    for board in deck.boards:
        rows.append(
            (
                first,
                board.children.start,
                board.children.stop,
                board.street,
                len(board.renamings) > 1,
                slots[board.street],
            )
        )
        first += slots[board.street]
    for index, board in enumerate(early):
        for player, hands in enumerate(deck.hands):
            orbits[index, player] = np.arange(orbits.shape[2])
            orbits[index, player, : len(hands)] = deck.orbits(board, player)
    return np.array(rows, np.int64), np.array([board.chance for board in deck.boards]), orbits
