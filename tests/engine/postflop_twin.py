"""Discounted CFR the slow way: a matrix for every pair of hands, and every card dealt."""

from itertools import product

import numpy as np

from pokermath.cards.combos import COMBO_CARDS
from pokermath.cards.deck import CARD_NAMES
from pokermath.postflop.tree.nodes import build_tree, step_of
from tests.engine.twins import best_five


class Twin:
    looks_ahead = True

    def __init__(self, game):
        self.game, self.root = game, build_tree(game)
        weights = [held.without(game.board).weights for held in game.ranges]
        self.hands = [
            [frozenset(cards) for cards in COMBO_CARDS[row > 0].tolist()] for row in weights
        ]
        self.combos = [np.flatnonzero(row) for row in weights]
        self.locks = {lock.path: lock.range.weights for lock in game.locks}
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

    def payoffs(self, node, player, share):
        """The player's chips back less chips put in, for each of the first's shares of the pot."""
        called = self.game.pot + 2 * min(node.put_in)
        rake = min(called * self.game.rake / 100, self.game.rake_cap or np.inf)
        back = (1 - share if player else share) * (self.game.pot + sum(node.put_in) - rake)
        return back - node.put_in[player]

    def walk(self, node, board, player, reach, mode, iteration=0, path=()):
        """Each hand's chips back less chips put in, summed over the opponent's reach."""

        def after(child, step, reach, board=board):
            return self.walk(child, board, player, reach, mode, iteration, (*path, step))

        if node.next_street:
            cards = [card for card in range(52) if card not in board]
            values = (
                after(node.next_street, CARD_NAMES[card], reach, (*board, card)) for card in cards
            )
            return sum(values) / (len(cards) - 4)
        if node.player is None:
            live, share = self.table(board)
            share = share if node.folder is None else np.full_like(share, node.folder)
            payoffs = live * self.payoffs(node, player, share)
            return (payoffs.T if player else payoffs) @ reach

        key, shape = (node, board), (len(node.children), len(self.hands[node.player]))
        steps, regrets = (
            list(map(step_of, node.actions)),
            self.regrets.setdefault(key, np.zeros(shape)),
        )
        locks = [self.locks.get("-".join((*path, step))) for step in steps]
        is_free = np.array([lock is None for lock in locks])
        fixed = np.array([np.zeros(1326) if lock is None else lock for lock in locks])
        fixed = fixed[:, self.combos[node.player]]
        left = 1 - fixed.sum(axis=0)
        free = np.maximum(regrets / self.game.pot, 1e-15) * is_free[:, None]
        free /= free.sum(axis=0)
        played = fixed + left * free if mode == "learn" else self.averages[key]
        if node.player != player:
            children = zip(node.children, steps, played, strict=True)
            return sum(after(child, step, reach * share) for child, step, share in children)
        values = np.array([after(*each, reach) for each in zip(node.children, steps, strict=True)])
        if mode == "learn":
            value, past = (free * values).sum(axis=0), (iteration - 1) ** 1.4
            gap = np.maximum(values[is_free].max(axis=0) - value, 0)
            total = np.maximum(regrets, 1e-15 * self.game.pot)[is_free].sum(axis=0)
            fading = max(1 - iteration / 200, 0)
            damped = 1.25 * fading * gap
            keep_gains = past / (past + 1 + 2 * fading) * (1 + 0.7 * damped / total)
            gains = (values - value + damped / 8) * (total + damped) / (total + 2.5 * damped)
            self.regrets[key] = regrets * np.where(regrets > 0, keep_gains, 0.25) + gains
            step = iteration**4 / sum(each**4 for each in range(1, iteration + 1))
            self.averages[key] = self.averages.get(key, 0) * (1 - step) + played * step
            return (played * values).sum(axis=0) + self.looks_ahead * left * gap / iteration**0.5
        if mode == "best":
            return (fixed * values).sum(axis=0) + left * values[is_free].max(axis=0)
        return (played * values).sum(axis=0)

    def value(self, player, mode, iteration=0):
        board = self.game.board
        values = self.walk(self.root, board, player, self.weights[1 - player], mode, iteration)
        return (
            self.weights[player]
            @ values
            / (self.weights[0] @ self.table(board)[0] @ self.weights[1])
        )

    def exploitability(self):
        gains = [self.value(player, "best") - self.value(player, "average") for player in range(2)]
        return sum(gains) / 2 / self.game.pot
