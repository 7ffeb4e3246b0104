"""What is kept of a solve, which is its first street, and the figures that follow from it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pokermath.cards.combos import COMBO_COUNT
from pokermath.equity.blockers import unblocked_weight
from pokermath.equity.exact.sweep import combo_equities
from pokermath.kernels.arrays import Floats
from pokermath.postflop.boards import Deck
from pokermath.postflop.tree import Node

# Against less opposing weight than this, a hand has no EV worth the name.
UNMET = 1e-6


@dataclass(frozen=True)
class Figures:
    combos: int  # distinct
    equity: float
    ev: float  # the chips got back, the pot included
    eqr: float | None  # EV over equity's share of the pot; None with no equity


@dataclass(frozen=True)
class Opening:
    action: str
    amount: int
    frequency: float


@dataclass(frozen=True)
class FirstStreet:
    """By path, and last by the hands of the player's range, in the order of their combos."""

    frequencies: dict[str, list[list[float]]]  # [action, hand]
    evs: dict[str, list[list[float]]]  # [player, hand]


@dataclass(frozen=True)
class Solution:
    exploitability: float  # the mean of the players' gains from a best response, in pots
    iterations: int
    players: list[Figures]
    actions: list[Opening]
    street: FirstStreet


class Position:
    """One node of the first street. Its arrays are by [player or action, combo]."""

    def __init__(self, deck: Deck, root: Node, street: FirstStreet, path: str = "") -> None:
        self.deck, self.street, self.path = deck, street, path
        self.node, self.reaches, so_far = root, deck.scaled.copy(), ""
        for step in filter(None, path.split("-")):
            taken = [child.step for child in self.node.children].index(step)
            self.reaches[self.node.player] *= self._frequencies(so_far)[taken]
            self.node, so_far = self.node.children[taken], f"{so_far}-{step}".lstrip("-")

    @property
    def pot(self) -> int:
        return self.deck.game.pot + sum(self.node.put_in)

    @cached_property
    def weights(self) -> Floats:
        """A hand's own weight, times the opposing weight that it doesn't block."""
        opposing = np.array([unblocked_weight(row) for row in self.reaches[::-1]])
        return np.asarray(self.reaches * np.where(opposing > UNMET, opposing, 0))

    @cached_property
    def chance(self) -> float:
        """How often a hand comes this way."""
        first, second = self.deck.scaled
        return float(self.weights[0].sum() / (first @ unblocked_weight(second)))

    @cached_property
    def frequencies(self) -> Floats:
        return self._frequencies(self.path)

    @cached_property
    def equities(self) -> Floats:
        return combo_equities(self.reaches, self.deck.game.board)

    @cached_property
    def evs(self) -> Floats:
        return np.array(
            [self._by_combo(player, row) for player, row in enumerate(self.street.evs[self.path])]
        )

    def figures(self, player: int, combos: Floats) -> Figures | None:
        """The mean over these combos; None if they never get here."""
        weights = self.weights[player] * combos
        if not (total := weights.sum()):
            return None
        equity, ev = (float(weights @ each[player] / total) for each in (self.equities, self.evs))
        eqr = ev / (equity * self.pot) if equity > 1e-9 else None
        return Figures(int(np.count_nonzero(self.reaches[player] * combos)), equity, ev, eqr)

    def mix(self, combos: Floats) -> list[float]:
        """How often the player to act takes each action with these combos."""
        weights = self.weights[self.node.player] * combos
        return list((self.frequencies @ weights / (weights.sum() or 1)).tolist())

    def _frequencies(self, path: str) -> Floats:
        assert self.node.player is not None
        return np.array(
            [self._by_combo(self.node.player, row) for row in self.street.frequencies[path]]
        )

    def _by_combo(self, player: int, row: list[float]) -> Floats:
        by_combo = np.zeros(COMBO_COUNT)
        by_combo[self.deck.hands[player]] = row
        return by_combo
