"""The tree and the boards as flat arrays, for the kernels.

A row is one number for each of a player's hands. Each street's nodes are laid out once, for all of
its betting lines together, and every board of that street walks the same layout.
"""

from collections.abc import Sequence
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
_NO_ENDING = np.zeros((2, 3))  # the payoffs of a lane that is only padding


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
    table: list[tuple[int, ...]] = []
    child_rows: list[int] = []
    stakes: list[Floats] = []
    chunks, street_chunks, slots = [], [0], []
    rows = {root: row for row, root in enumerate(roots)}
    reach_rows = {root: (row, row) for root, row in rows.items()}
    ending_reaches: list[tuple[int, int]] = []
    ending_lines: list[int] = []
    places, base, most = {}, len(roots), len(roots)
    for street, lines in enumerate(streets):
        slot = 0
        for chunk in _chunks(lines, _CHUNK_ENDINGS if street == RIVER else 10**9):
            nodes = [node for _, own in chunk for node in own]
            endings = sorted(filter(_is_ending, nodes), key=lambda node: node.folder is not None)
            showdowns = sum(node.folder is None for node in endings)
            padded = -(-len(endings) // LANES) * LANES
            rows |= {node: base + at for at, node in enumerate(endings)}
            others = (node for node in nodes if not _is_ending(node))
            rows |= {node: base + padded + at for at, node in enumerate(others)}
            chunks.append(
                (len(table), len(table) + len(nodes), base, len(endings), len(stakes), showdowns)
            )
            stakes += [*map(payoffs.at, endings)] + [_NO_ENDING] * (padded - len(endings))
            parents = {own[0]: rows[parent] for parent, own in chunk}
            reach_rows |= {own[0]: reach_rows[parent] for parent, own in chunk}
            for node in nodes:
                player = (
                    node.player if node.player is not None else ENDING if _is_ending(node) else DEAL
                )
                table.append(
                    (
                        player,
                        rows[node],
                        len(child_rows),
                        len(node.children),
                        slot,
                        parents.get(node, -1),
                        lock_rows.get(node, -1),
                        *reach_rows[node],
                    )
                )
                child_rows += [rows[child] for child in node.children]
                first, second = reach_rows[node]
                for child in node.children:
                    reach_rows[child] = (rows[child], second) if player else (first, rows[child])
                places[node] = rows[node], slot
                slot += widths[player] * len(node.children) if node.children else 0
            ending_reaches += [reach_rows[node] for node in endings] + [(0, 0)] * (
                padded - len(endings)
            )
            began = {node: rows[parent] for parent, own in chunk for node in own}
            ending_lines += [began[node] for node in endings] + [0] * (padded - len(endings))
            most = max(most, base + padded + len(nodes) - len(endings))
        street_chunks.append(len(chunks))
        slots.append(slot)
        base = most

    arrays = (
        np.array(table, np.int64),
        np.array(child_rows, np.int64) * max(widths),
        np.array(chunks, np.int64),
        np.array(street_chunks, np.int64),
        _stakes_of(np.array(stakes), payoffs.pot),
    )
    return FlatTree(
        arrays,
        np.array(ending_reaches, np.int64).T.copy() * max(widths),
        np.array(ending_lines),
        places,
        most,
        slots,
    )


def _is_ending(node: Node) -> bool:
    return node.player is None and not node.next_street


def _chunks(lines: list[Line], most: int) -> list[list[Line]]:
    chunks: list[list[Line]] = []
    held = 0
    for line in lines:
        endings = sum(map(_is_ending, line[1]))
        if not chunks or held + endings > most:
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
    return (
        np.array([lose, (win - lose) / 2, tie - (win + lose) / 2], np.float32).swapaxes(0, 1).copy()
    )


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
