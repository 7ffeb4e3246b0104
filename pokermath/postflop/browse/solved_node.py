"""One point in the betting of a solved street: who holds what there, and what it does and earns."""

from functools import cached_property

import numpy as np

from pokermath.cards.combos import COMBO_COUNT, HOLDS_CARD
from pokermath.cards.deck import Cards
from pokermath.decisions import Decision
from pokermath.equity.blockers import unblocked_weight
from pokermath.equity.exact.sweep import combo_equities
from pokermath.kernels.arrays import Flags, Floats, frozen
from pokermath.postflop.boards import Deck
from pokermath.postflop.solution import Figures, FirstStreet
from pokermath.postflop.tree.nodes import Node, path_after
from pokermath.ranges import Range
from pokermath.table.actions import Action

EVERY_COMBO = frozen(np.ones(COMBO_COUNT))
# Against less opposing weight than this, a hand has no EV worth the name.
UNMET = 1e-6
# A line this rare holds only what is left of the first iterations.
_NEVER = 1e-4
# A card that leaves less than this share of the pairings is all but surely in a hand.
_SELDOM_DEALT = 1e-3
# A range that is passed on has its weights rounded to this many decimals.
_WEIGHT_DECIMALS = 3


class SolvedNode:
    """A node of a game's first street. Its arrays are by [player, combo].

    Where a method takes `combos`, that is 1 for each combo to count and 0 for the rest.
    """

    def __init__(
        self,
        deck: Deck,
        root: Node,
        street: FirstStreet,
        path: str = "",
        trace: float = 0.0,
        scales: Floats | None = None,
    ) -> None:
        """A combo with no more weight than `trace` isn't counted as being in a range.

        `scales` is what each player's weight of 1 was in the range that began the hand.
        """
        self.scales = deck.weights.max(axis=1) if scales is None else scales
        self._least_counted = trace
        self.game, self._deck, self._street = deck.game, deck, street
        self.node, self.path = root, ""
        self.line: list[Action] = []  # the actions that led here
        self.reaches = deck.scaled.copy()  # each hand's weight, times how often it plays this way
        for taken in root.choices_along(path):
            self.reaches[self.node.player] *= self._frequencies()[taken]
            action = self.node.actions[taken]
            self.line.append(action)
            self.node, self.path = self.node.children[taken], path_after(self.path, action)

    @property
    def pot(self) -> int:
        return self.game.pot + sum(self.node.put_in)

    @cached_property
    def weights(self) -> Floats:
        """A hand's own weight, times the opposing weight that it doesn't block."""
        return np.asarray(self.reaches * self._opposing)

    @cached_property
    def can_be_held(self) -> Flags:
        """Whether or not the solution plays it this way. Each such hand has a strategy and EVs."""
        return np.asarray((self._deck.scaled > 0) & (self._opposing > 0))

    @cached_property
    def chance(self) -> float:
        """How often a hand comes this way."""
        first, second = self._deck.scaled
        return float(self.weights[0].sum() / (first @ unblocked_weight(second)))

    @property
    def is_reached(self) -> bool:
        """Whether the solution comes here often enough for its figures to mean anything."""
        return self.chance >= _NEVER and bool(self.weights[1].any())

    @cached_property
    def equities(self) -> Floats:
        return combo_equities(self.reaches, self.game.board)

    @cached_property
    def evs(self) -> Floats:
        """The chips that each hand gets back from here on."""
        return np.array([self._evs_at(self.path, player) for player in range(2)])

    @cached_property
    def decision(self) -> Decision | None:
        """None once the street is over. A hand that the player can't hold here has EVs of 0."""
        node, player = self.node, self.node.player
        if player is None:
            return None
        evs = np.array(
            [
                self._evs_at(path_after(self.path, action), player) - child.put_in[player]
                for action, child in zip(node.actions, node.children, strict=True)
            ]
        )
        return Decision(
            seat=player,
            actions=node.actions,
            frequencies=self._frequencies(),
            evs=np.where(self.can_be_held[player], evs - evs[0], 0),
            reached=self.chance,
        )

    def figures(self, player: int, combos: Floats = EVERY_COMBO) -> Figures | None:
        """The mean over these combos; None if they never get here."""
        weights = self.weights[player] * combos
        if not (total := weights.sum()):
            return None
        equity = float(weights @ self.equities[player] / total)
        ev = float(weights @ self.evs[player] / total)
        eqr = ev / (equity * self.pot) if equity > 1e-9 else None
        return Figures(
            int(np.count_nonzero(self.reaches[player] * combos > self._least_counted)),
            equity,
            ev,
            eqr,
        )

    def mix(self, combos: Floats = EVERY_COMBO) -> list[float]:
        """How often each of the decision's actions is taken with these combos."""
        if not (decision := self.decision):
            return []
        weights = self.weights[decision.seat] * combos
        return list((decision.frequencies @ weights / (weights.sum() or 1)).tolist())

    def weighted_combos(self, player: int, combos: Floats = EVERY_COMBO) -> float:
        """Each combo counts by its weight in the range, times how often it plays this way."""
        return float(self.reaches[player] @ combos * self.scales[player])

    def share_of_range(self, player: int, combos: Floats) -> float:
        weights = self.weights[player]
        return float(weights @ combos / weights.sum())

    @cached_property
    def ranges(self) -> tuple[Range, Range]:
        """The ranges that get here, scaled so that the commonest combo has a weight of 1."""
        first, second = (
            Range((reach / (reach.max() or 1)).round(_WEIGHT_DECIMALS)) for reach in self.reaches
        )
        return first, second

    @cached_property
    def coming_cards(self) -> Cards:
        """Those that can be dealt. None, unless this street is over and there is betting on the next."""
        opening = self.node.next_street
        if not opening or opening.player is None or not self.is_reached:
            return ()
        first, second = self.reaches
        return tuple(
            card
            for card, holds in enumerate(HOLDS_CARD.T)
            if card not in self.game.board
            and (first * (1 - holds)) @ unblocked_weight(second * (1 - holds))
            > _SELDOM_DEALT * self.weights[0].sum()
        )

    @cached_property
    def _opposing(self) -> Floats:
        opposing = np.array([unblocked_weight(reach) for reach in self.reaches[::-1]])
        return np.where(opposing > UNMET, opposing, 0)

    def _frequencies(self) -> Floats:
        """[action, combo]."""
        assert self.node.player is not None
        stored = self._street.frequencies[self.path]
        return np.array([self._by_combo(self.node.player, row) for row in stored])

    def _evs_at(self, path: str, player: int) -> Floats:
        return self._by_combo(player, self._street.evs[path][player])

    def _by_combo(self, player: int, by_hand: list[float]) -> Floats:
        by_combo = np.zeros(COMBO_COUNT)
        by_combo[self._deck.hands[player]] = by_hand
        return by_combo
