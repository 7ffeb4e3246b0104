"""The tree and the boards as flat arrays, for the kernels.

A row is one number for each of a player's hands. Each street's nodes are laid out once, for all of
its betting lines together, and every board of that street walks the same layout.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokermath.cards.combos import COMBO_CARDS, COMBO_COUNT
from pokermath.cards.evaluator import rank_hands
from pokermath.kernels.arrays import Floats, Integers
from pokermath.kernels.lanes import LANES
from pokermath.postflop.boards import Deck
from pokermath.postflop.tree import RIVER, Node

Singles = NDArray[np.float32]
Line = tuple[Node | None, list[Node]]  # the node that led to it, and its own

# A node's columns. PLAYER is 0, 1, ENDING or DEAL; a node that opens a street has a PARENT_ROW.
PLAYER, ROW, FIRST_CHILD_ROW, CHILDREN, SLOT, PARENT_ROW = range(6)
ENDING, DEAL = 2, 3
# A chunk's: its nodes, and then the rows of its endings, which lie together.
FIRST_NODE, END_NODE, FIRST_ENDING, ENDINGS, FIRST_STAKE = range(5)
# A board's.
FIRST_SLOT, FIRST_CHILD, END_CHILD, STREET, IS_SYMMETRIC = range(5)
# River lines are worked through this many endings at a time, so that their rows stay in the cache.
_CHUNK_ENDINGS = 4 * LANES


class Layout(NamedTuple):
    nodes: Integers
    child_rows: Integers
    chunks: Integers
    street_chunks: Integers  # street s has the chunks from [s] to [s + 1]
    stakes: Singles  # [showdown, or player 0's or 1's whatever the cards; ending]
    boards: Integers
    chances: Floats
    orbits: Integers  # [board before the river, player, hand]
    widths: Integers  # each player's hands, padded to whole vectors; and then the stride of a row
    cards: Integers  # [player, hand, 2]
    twins: Integers  # [player, hand]: the opponent's hand with the same cards, or an empty one
    order: Integers  # [board, player, place]: the hands that it doesn't block, weakest first
    strengths: Integers  # of those, and then one that is higher than any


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


def slots_by_street(root: Node, deck: Deck) -> list[int]:
    widths = widths_of(deck)
    return [
        sum(
            widths[node.player] * len(node.children)
            for _, nodes in lines
            for node in nodes
            if node.player is not None
        )
        for lines in streets_of(root)
    ]


def lay_out(root: Node, deck: Deck) -> tuple[Layout, dict[Node, tuple[int, int]], int]:
    """Also each node's row and slot, and the number of rows."""
    widths, pot = widths_of(deck), deck.game.pot
    table: list[tuple[int, ...]] = []
    child_rows: list[int] = []
    stakes: list[tuple[float, float, float]] = []
    chunks, street_chunks = [], [0]
    rows: dict[Node | None, int] = {None: 0}  # row 0 has the ranges, and takes the game's values
    places, base, most = {}, 1, 1
    for street, lines in enumerate(streets_of(root)):
        slot = 0
        for chunk in _chunks(lines, _CHUNK_ENDINGS if street == RIVER else 10**9):
            nodes = [node for _, own in chunk for node in own]
            endings = [node for node in nodes if _is_ending(node)]
            padded = -(-len(endings) // LANES) * LANES
            rows |= {node: base + at for at, node in enumerate(endings)}
            others = (node for node in nodes if not _is_ending(node))
            rows |= {node: base + padded + at for at, node in enumerate(others)}
            chunks.append((len(table), len(table) + len(nodes), base, len(endings), len(stakes)))
            stakes += [_stakes(node, pot) for node in endings] + [(0, 0, 0)] * (
                padded - len(endings)
            )
            parents = {own[0]: rows[parent] for parent, own in chunk}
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
                    )
                )
                child_rows += [rows[child] for child in node.children]
                places[node] = rows[node], slot
                slot += widths[player] * len(node.children) if node.children else 0
            most = max(most, base + padded + len(nodes) - len(endings))
        street_chunks.append(len(chunks))
        base = most

    layout = Layout(
        np.array(table, np.int64),
        np.array(child_rows, np.int64),
        np.array(chunks, np.int64),
        np.array(street_chunks, np.int64),
        np.array(stakes, np.float32).T.copy(),
        *_boards(root, deck),
        np.array([*widths, max(widths)], np.int64),
        *_hands(deck),
    )
    return layout, places, most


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


def _stakes(node: Node, pot: int) -> tuple[float, float, float]:
    """In pots, and counted from half of the starting one, so that the two players' sum to zero."""
    stake = 0.5 + min(node.put_in) / pot
    if node.folder is None:
        return stake, -stake, -stake
    return (0, stake, -stake) if node.folder else (0, -stake, stake)


def _boards(root: Node, deck: Deck) -> tuple[Integers, Floats, Integers]:
    slots, first, rows = slots_by_street(root, deck), 0, []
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
            )
        )
        first += slots[board.street]
    for index, board in enumerate(early):
        for player, hands in enumerate(deck.hands):
            orbits[index, player] = np.arange(orbits.shape[2])
            orbits[index, player, : len(hands)] = deck.orbits(board, player)
    return np.array(rows, np.int64), np.array([board.chance for board in deck.boards]), orbits


def _hands(deck: Deck) -> tuple[Integers, Integers, Integers, Integers]:
    width, boards = max(widths_of(deck)), np.array([board.mask for board in deck.boards])
    cards, twins = np.zeros((2, width, 2), np.uint8), np.zeros((2, width), np.uint16)
    order = np.zeros((len(boards), 2, width), np.uint16)
    strengths = np.full(order.shape, np.iinfo(np.int32).max, np.int32)
    is_river = np.array([board.street == RIVER for board in deck.boards])[:, None]
    for player, hands in enumerate(deck.hands):
        count, theirs = len(hands), deck.hands[1 - player]
        places = np.full(COMBO_COUNT, len(theirs))
        places[theirs] = np.arange(len(theirs))
        cards[player, :count], twins[player, :count] = COMBO_CARDS[hands], places[hands]
        masks = deck.masks(player)
        ranks = rank_hands((boards[:, None] | masks).ravel()).reshape(-1, count) * is_river
        ranks[boards[:, None] & masks != 0] = np.iinfo(np.int32).max
        order[:, player, :count] = np.argsort(ranks, axis=1)
        strengths[:, player, :count] = np.sort(ranks, axis=1)
    return cards, twins, order, strengths
