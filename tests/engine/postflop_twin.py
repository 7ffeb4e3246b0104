"""Discounted CFR the slow way: a matrix for every pair of hands, and every card dealt."""

from itertools import product

import numpy as np

from pokermath.cards.combos import COMBO_CARDS
from pokermath.postflop.tree import build_tree
from tests.engine.twins import best_five


class Twin:
    def __init__(self, game):
        self.game, self.root = game, build_tree(game)
        weights = [held.without(game.board).weights for held in game.ranges]
        self.hands = [
            [frozenset(cards) for cards in COMBO_CARDS[row > 0].tolist()] for row in weights
        ]
        self.weights = [row[row > 0] for row in weights]
        self.regrets, self.averages, self.tables = {}, {}, {}

    def table(self, board):
        """For each pair of hands: whether it can be dealt, and the first's share at a showdown."""
        if board not in self.tables:
            live, share = np.zeros((2, *map(len, self.hands)))
            for (i, one), (j, other) in product(*map(enumerate, self.hands)):
                live[i, j] = len({*one, *other, *board}) == 4 + len(board)
                if live[i, j] and len(board) == 5:
                    ranks = [best_five(hand | set(board)) for hand in (one, other)]
                    share[i, j] = (ranks[0] > ranks[1]) + (ranks[0] == ranks[1]) / 2
            self.tables[board] = live, share
        return self.tables[board]

    def walk(self, node, board, player, reach, mode, iteration=0):
        """Each hand's chips back less chips put in, summed over the opponent's reach."""
        if node.next_street:
            cards = [card for card in range(52) if card not in board]
            values = (
                self.walk(node.next_street, (*board, card), player, reach, mode, iteration)
                for card in cards
            )
            return sum(values) / (len(cards) - 4)
        if node.player is None:
            live, share = self.table(board)
            share = share if node.folder is None else node.folder
            back = (1 - share if player else share) * (self.game.pot + sum(node.put_in))
            payoffs = live * (back - node.put_in[player])
            return (payoffs.T if player else payoffs) @ reach

        key, shape = (node, board), (len(node.children), len(self.hands[node.player]))
        regrets = self.regrets.setdefault(key, np.zeros(shape))
        played = np.maximum(
            regrets / self.game.pot if mode == "learn" else self.averages[key], 1e-15
        )
        played = played / played.sum(axis=0)
        if node.player != player:
            pairs = zip(node.children, played, strict=True)
            return sum(
                self.walk(child, board, player, reach * share, mode, iteration)
                for child, share in pairs
            )
        values = np.array(
            [self.walk(child, board, player, reach, mode, iteration) for child in node.children]
        )
        value = (played * values).sum(axis=0)
        if mode == "learn":
            past = iteration - 1
            self.regrets[key] = (
                regrets * np.where(regrets > 0, past**1.5 / (past**1.5 + 1), 0.5) + values - value
            )
            self.averages[key] = self.averages.get(key, 0) * (past / iteration) ** 4 + played
        return values.max(axis=0) if mode == "best" else value

    def value(self, player, mode, iteration=0):
        board = self.game.board
        values = self.walk(self.root, board, player, self.weights[1 - player], mode, iteration)
        return (
            self.weights[player]
            @ values
            / (self.weights[0] @ self.table(board)[0] @ self.weights[1])
        )

    def exploitability(self):
        return (self.value(0, "best") + self.value(1, "best") - self.game.pot) / 2 / self.game.pot
