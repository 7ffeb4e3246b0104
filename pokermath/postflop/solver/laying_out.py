"""Making a game's `Layout`: its tree, its boards, its ranges and its locks."""

import numpy as np

from pokermath.cards.deck import Cards
from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.lanes import LANES
from pokermath.postflop.boards import Deck
from pokermath.postflop.payoffs import Payoffs
from pokermath.postflop.solver.flat_tree import FlatTree, flatten, streets_of
from pokermath.postflop.solver.layout import Layout, widths_of
from pokermath.postflop.solver.sweeps import sweeps_of
from pokermath.postflop.tree.nodes import RIVER, Node
from pokermath.postflop.tree.paths import follow, locked_nodes


def lay_out(
    root: Node, deck: Deck, payoffs: Payoffs, held: dict[str, Floats], last_street: int
) -> tuple[Layout, FlatTree]:
    """`held` has [action, combo] frequencies by path. Each locks every action of its decision."""
    widths, locked = widths_of(deck), locked_nodes(deck.game, root)
    for path, frequencies in held.items():
        place = follow(deck.game, root, path)
        locked[place.dealt, place.node] = dict(enumerate(frequencies))
    lock_rows = {node: at for at, node in enumerate(dict.fromkeys(node for _, node in locked))}
    tree = flatten(payoffs, streets_of(root), [None], widths, lock_rows)
    ranges = np.zeros((2, max(widths)), np.float32)
    for player, by_hand in enumerate(deck.by_hand(deck.scaled)):
        ranges[player, : len(by_hand)] = by_hand
    layout = Layout(
        *tree.arrays,
        *_boards(tree.slots, deck),
        np.array([*widths, max(widths)], np.int64),
        tree.ending_reaches,
        *sweeps_of(deck, max(widths), last_street),
        ranges,
        *_locks(deck, locked, lock_rows),
    )
    return layout, tree


def _locks(
    deck: Deck, locked: dict[tuple[Cards, Node], dict[int, Floats]], rows: dict[Node, int]
) -> tuple[Integers, Singles]:
    starts, locks = np.full((len(rows), len(deck.boards)), -1, np.int64), np.zeros(0, np.float32)
    for (dealt, node), actions in locked.items():
        assert node.player is not None
        width, hands = widths_of(deck)[node.player], deck.hands[node.player]
        block = np.full((len(node.children), width), -1, np.float32)
        for action, weights in actions.items():
            block[action] = np.pad(weights[hands], (0, width - len(hands)))
        if len(actions) == len(block):  # a hand that can't be held here must still do something
            block[0] += np.maximum(1 - block.sum(axis=0), 0)
        starts[rows[node], deck.board_after(dealt)[0]] = len(locks)
        locks = np.append(locks, block.reshape(len(block), -1, LANES).transpose(1, 0, 2))
    return starts, locks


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
