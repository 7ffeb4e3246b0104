"""Small postflop games, and a way to look inside the solver's arrays."""

from dataclasses import replace

import numpy as np

from pokermath import read_range
from pokermath.cards.deck import mask_of, read_board
from pokermath.cards.suits import RENAMED_CARDS, RENAMED_COMBOS
from pokermath.postflop.game import PostflopGame, PostflopLock
from pokermath.postflop.tree.sizes import read_sizes


def game(
    oop="AA,33",
    ip="QQ",
    board="Ks9d7c4h2s",
    pot=100,
    stack=100,
    bets="100",
    raises="none",
    rules=(0, 0),
):
    ranges = read_range(oop).range, read_range(ip).range
    sizes = (read_sizes(bets)[0],) * 3
    return PostflopGame(
        ranges, read_board(board), pot, stack, sizes, read_sizes(raises, raises=True)[0], *rules
    )


def locked(played, **locks):
    made = (
        PostflopLock(path.replace("_", "-"), read_range(text).range) for path, text in locks.items()
    )
    return replace(played, locks=tuple(made))


FLOP = game("TT+,AK,87s", "JJ-88,AQs,65s", "Qs9s2s", 100, 150, "50", "allin")


def stored(solver, array, node, board):
    """[action, hand] of one of the solver's arrays, for any board, whichever suits it solved."""
    deck, player, first = solver.deck, node.player, len(solver.deck.game.board)
    for renaming in deck.boards[0].renamings:
        index = 0
        for dealt in range(first + 1, len(board) + 1):
            mask = mask_of(RENAMED_CARDS[renaming, list(board[:dealt])].tolist())
            children = deck.boards[index].children
            index = next((at for at in children if deck.boards[at].mask == mask), None)
            if index is None:
                break
        else:
            count, width = len(node.children), solver.layout.widths[player]
            slot = solver.layout.boards[index, 0] + solver.slot_of(node)
            rows = array[slot : slot + count * width].reshape(-1, count, 16).transpose(1, 0, 2)
            hands = np.searchsorted(
                deck.hands[player], RENAMED_COMBOS[renaming, deck.hands[player]]
            )
            return rows.reshape(count, -1)[:, hands].astype(float)
    raise AssertionError("the solver has no board like this one")
