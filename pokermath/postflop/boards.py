"""The boards that a game can reach, with those that differ only in equivalent suits kept once."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from pokermath.cards.combos import COMBO_MASKS, unblocked
from pokermath.cards.deck import BOARD_SIZE, Cards, mask_of
from pokermath.cards.suits import RENAMED_CARDS, RENAMED_COMBOS, symmetries
from pokermath.kernels.arrays import Flags, Floats, Integers
from pokermath.postflop.game import PostflopGame


@dataclass(frozen=True, eq=False)
class Board:
    mask: int
    street: int
    chance: float  # of its last card, or one like it, given four hole cards
    renamings: list[int]  # those that change nothing so far
    children: range


class Deck:
    def __init__(self, game: PostflopGame) -> None:
        self.game = game
        self.weights: Floats = game.weights
        # To a largest weight of 1, so that a faint range isn't lost under any threshold.
        self.scaled: Floats = self.weights / self.weights.max(axis=1, keepdims=True)
        self.hands: list[Integers] = [row.nonzero()[0] for row in self.weights > 0]

    @cached_property
    def boards(self) -> list[Board]:
        """Parents first, and siblings together."""
        game = self.game.as_solved
        if len(game.board) == BOARD_SIZE:  # no card is to come, so no suits need comparing
            return _boards_from(game.board, (0,))
        # A lock tells apart the suits of its range, and of any card on its path.
        cards = [(card,) for lock in game.locks for card in lock.cards]
        weights = np.array(
            [*self.weights, *(lock.range.without(game.board).weights for lock in game.locks)]
        )
        return _boards_from(game.board, tuple(symmetries(weights, game.board, *cards).tolist()))

    def board_after(self, dealt: Cards) -> tuple[int, int]:
        """Find the board that stands for these cards, and the renaming of suits that gives it."""
        first, board = self.boards[0], 0
        renaming = min(first.renamings, key=lambda each: RENAMED_CARDS[each, list(dealt)].tolist())
        for card in RENAMED_CARDS[renaming, list(dealt)].tolist():
            mask = self.boards[board].mask | mask_of([card])
            board = next(
                each for each in self.boards[board].children if self.boards[each].mask == mask
            )
        return board, renaming

    def place_of(self, card: int) -> tuple[int, int]:
        """For a next card: the place of the one that stands for it, and the renaming that gives that."""
        board, renaming = self.board_after((card,))
        return board - self.boards[0].children.start, renaming

    def live_on(self, board: int) -> Flags:
        return unblocked(self.boards[board].mask)

    def orbits(self, board: Board, player: int) -> Integers:
        """For each of the player's hands, the first of those that it can't be told from."""
        hands = self.hands[player]
        firsts = RENAMED_COMBOS[board.renamings][:, hands].min(axis=0)
        return np.asarray(np.searchsorted(hands, firsts))

    def by_hand(self, by_combo: Floats) -> list[Floats]:
        """Keep each player's own hands of a [player, combo] array."""
        return [row[hands] for row, hands in zip(by_combo, self.hands, strict=True)]

    def masks(self, player: int) -> Integers:
        return np.take(COMBO_MASKS, self.hands[player])


@lru_cache(maxsize=4)  # the cuts of one game are estimated in turn, and have the same boards
def _boards_from(first: Cards, first_renamings: tuple[int, ...]) -> list[Board]:
    renamed = RENAMED_CARDS.tolist()
    waiting, boards = [(first, 1.0, list(first_renamings))], []
    for cards, chance, renamings in waiting:
        start = len(waiting)
        for card in range(52) if len(cards) < 5 else ():
            alike = {renamed[each][card] for each in renamings}
            if card not in cards and card == min(alike):
                kept = [each for each in renamings if renamed[each][card] == card]
                waiting.append(((*cards, card), len(alike) / (48 - len(cards)), kept))
        boards.append(
            Board(mask_of(cards), len(cards) - 3, chance, renamings, range(start, len(waiting)))
        )
    return boards
