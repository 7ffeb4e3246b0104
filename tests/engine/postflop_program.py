"""A postflop game's exact value, from the sequence-form linear program. It involves no CFR."""

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from pokermath.cards.deck import CARD_NAMES
from pokermath.postflop.tree.nodes import step_of
from tests.engine.postflop_twin import Twin


class LinearProgram:
    """A sequence is all of one player's actions so far, on one board. Sequence 0 has none."""

    def __init__(self, game, fixed=None):
        """`fixed` has the [action, combo] frequencies of any decisions that aren't free, by path."""
        self.game, self.twin, self.fixed = game, Twin(game), fixed or {}
        self.sequence_counts = [1, 1]
        self.decisions = [[], []]  # by player: the sequence that leads to it, and those it starts
        self.payoffs = []  # the two players' sequences, and the first's chips for each two hands
        self.walk(self.twin.root, game.board, (0, 0), 1.0, ())

    def walk(self, node, board, sequences, chance, path):
        if node.next_street:
            cards = [card for card in range(52) if card not in board]
            for card in cards:
                dealt, step = chance / (len(cards) - 4), CARD_NAMES[card]
                self.walk(node.next_street, (*board, card), sequences, dealt, (*path, step))
        elif node.player is None:
            live, share = self.twin.table(board)
            share = share if node.folder is None else node.folder
            chips = share * (self.game.pot + sum(node.put_in)) - node.put_in[0]
            self.payoffs.append((sequences, chance * live * np.outer(*self.twin.weights) * chips))
        elif (fixed := self.fixed.get("-".join(path))) is not None:  # it acts as chance does
            for child, shares in zip(node.children, fixed, strict=True):
                played = np.expand_dims(shares[self.twin.combos[node.player]], 1 - node.player)
                self.walk(child, board, sequences, chance * played, (*path, step_of(child.action)))
        else:
            first = self.sequence_counts[node.player]
            started = range(first, first + len(node.children))
            self.sequence_counts[node.player] = started.stop
            self.decisions[node.player].append((sequences[node.player], started))
            for child, own in zip(node.children, started, strict=True):
                after = (sequences[0], own) if node.player else (own, sequences[1])
                self.walk(child, board, after, chance, (*path, step_of(child.action)))

    def flow(self, player):
        """For each hand, sequence 0 has weight 1, and a decision shares out the weight it gets."""
        rows = np.zeros((1 + len(self.decisions[player]), self.sequence_counts[player]))
        rows[0, 0] = 1
        for row, (leading, started) in enumerate(self.decisions[player], 1):
            rows[row, leading], rows[row, started] = -1, 1
        each_hand = sparse.eye(len(self.twin.hands[player]))
        totals = np.repeat(rows[:, 0] == 1, each_hand.shape[0]).astype(float)
        return sparse.kron(rows, each_hand), totals

    def value(self):
        """The first player's EV. The unknowns are their plan, then the second's decisions' values."""
        (own_flow, own_totals), (other_flow, other_totals) = self.flow(0), self.flow(1)
        payoffs = sum(
            sparse.kron(sparse.coo_array(([1], ([own], [other])), self.sequence_counts), chips)
            for (own, other), chips in self.payoffs
        )
        plans, values = own_flow.shape[1], len(other_totals)
        best = linprog(
            -np.concatenate([np.zeros(plans), other_totals]),
            A_ub=sparse.hstack([-payoffs.T, other_flow.T]),
            b_ub=np.zeros(other_flow.shape[1]),
            A_eq=sparse.hstack([own_flow, sparse.coo_array((len(own_totals), values))]),
            b_eq=own_totals,
            bounds=[(0, None)] * plans + [(None, None)] * values,
        )
        first, second = self.twin.weights
        return -best.fun / (first @ self.twin.table(self.game.board)[0] @ second)
