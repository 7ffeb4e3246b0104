"""One point in the betting of a solved street: who holds what there, and what it does and earns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from pokermath.cards.combos import COMBO_CLASS, COMBO_COUNT, HOLDS_CARD, sum_by_class, unblocked
from pokermath.cards.deck import Cards, mask_of
from pokermath.decisions import Decision
from pokermath.equity.blockers import unblocked_weight
from pokermath.equity.exact.sweep import combo_equities
from pokermath.kernels.arrays import Flags, Floats, frozen
from pokermath.postflop.boards import Deck
from pokermath.postflop.payoffs import payoffs_of
from pokermath.postflop.solution import Figures, FirstStreet, StreetArrays
from pokermath.postflop.solver.earlier_play import holds_of
from pokermath.postflop.tree.nodes import Node, path_after
from pokermath.ranges import Range
from pokermath.table.actions import Action

EVERY_COMBO = frozen(np.ones(COMBO_COUNT))
# Against less opposing weight than this, a hand has no EV worth the name.
UNMET = 1e-6
# No hand leaves a range altogether, so a player who strayed from the solution still has EVs. On a
# later street, a combo with no more weight than this isn't counted as being in the range.
TRACE = 1e-6
_TOO_CLOSE = 0.0025  # a smaller loss is no mistake, in pots
# A quick solve excuses this much more, in pots, with no bet to face and with one. Of the mistakes
# that are left, a solve twice as long clears about one in a hundred.
_QUICK_ERRORS = 0.006, 0.0125
_USUAL_CHANCE = 0.5  # of getting to a decision. With less, the error grows
_RARE = 0.005  # a decision that fewer hands come to is only roughly solved
# A line this rare holds only what is left of the first iterations.
_NEVER = 1e-4
# A card that leaves less than this share of the pairings is all but surely in a hand.
_SELDOM_DEALT = 1e-3
# A range that is passed on has its weights rounded to this many decimals.
_WEIGHT_DECIMALS = 3


def with_alone(combos: Floats, combo: int) -> Floats:
    """Count these combos, except that this one alone stands for its class."""
    counted = np.where(COMBO_CLASS[combo] == COMBO_CLASS, 0.0, combos)
    counted[combo] = 1
    return counted


def class_weights_on(board: Cards, weights: Floats) -> Floats:
    """Return each class's mean weight, over the combos that the board leaves."""
    is_left = EVERY_COMBO * unblocked(mask_of(board))
    return np.asarray(sum_by_class(weights * is_left) / np.maximum(sum_by_class(is_left), 1))


class SolvedNode:
    """A node of a game's first street. Its arrays are by [player, combo].

    Where a method takes `combos`, that is 1 for each combo to count and 0 for the rest.
    """

    def __init__(
        self,
        deck: Deck,
        root: Node,
        street: FirstStreet | StreetArrays,
        path: str = "",
        earlier: "SolvedNode | None" = None,
    ) -> None:
        """`path` is of this street alone, and `earlier` is the end of the street before."""
        self._earlier = earlier
        self.game, self._deck, self._street = deck.game, deck, street
        self.payoffs = payoffs_of(deck.game)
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

    def pot_worth(self, player: int) -> float:
        """Return what the pot is worth to the player, in the unit of the EVs."""
        return float(self.payoffs.pots_at(self.node)[player])

    @cached_property
    def weights(self) -> Floats:
        """Each hand counts by its own weight, times the opposing weight that it doesn't block."""
        return np.asarray(self.reaches * self._opposing)

    @cached_property
    def can_be_held(self) -> Flags:
        """These hands have a strategy and EVs here, even if the solution never brings them."""
        return np.asarray((self._deck.scaled > 0) & (self._opposing > 0))

    @cached_property
    def chance(self) -> float:
        """How often a hand that starts this street comes this way."""
        first, second = self._deck.scaled
        return float(self.weights[0].sum() / (first @ unblocked_weight(second)))

    @property
    def chance_from_start(self) -> float:
        """How often every street's actions so far are taken, given the cards that came."""
        return self.chance * (self._earlier.chance_from_start if self._earlier else 1)

    @property
    def is_locked(self) -> bool:
        return any(lock.decision == self.path for lock in self.game.locks)

    @property
    def is_held(self) -> bool:
        """Whether this decision stays as solved, because its player is locked further on."""
        return any(self.path in hold.paths for hold in holds_of(self.game))

    @property
    def is_reached(self) -> bool:
        """Whether the solution comes here often enough for its figures to mean anything."""
        return self.chance >= _NEVER and bool(self.weights[1].any())

    @cached_property
    def equities(self) -> Floats:
        return combo_equities(self.reaches, self.game.board)

    @cached_property
    def evs(self) -> Floats:
        """Return what each hand gains over giving up here: in chips, all that it gets back."""
        return self._by_combo(self._street.evs[self.path], (0, 1))

    @cached_property
    def decision(self) -> Decision | None:
        """It is None once the street is over. EVs are in chips, and 0 for a hand that can't be held."""
        node, player = self.node, self.node.player
        if player is None:
            return None
        evs = self.action_evs
        return Decision(
            seat=player,
            actions=node.actions,
            frequencies=self._frequencies(),
            evs=np.where(self.can_be_held[player], evs - evs[0], 0),
            reached=self.chance_from_start,
            tolerance=_TOO_CLOSE * self.pot_worth(player),
            is_locked=self.is_locked or self.is_held,
            is_rough=self.chance_from_start < _RARE,
            error=self._quick_error * self.pot_worth(player) if self._street.is_quick else 0.0,
        )

    @property
    def _quick_error(self) -> float:
        """It is in pots. The fewer hands that come to a decision, the less a solve settles it."""
        if_rare = _QUICK_ERRORS[0] * (_USUAL_CHANCE / max(self.chance, _RARE)) ** 0.5
        return float(max(_QUICK_ERRORS[bool(self.node.betting.bet_faced)], if_rare))

    def mean_by_class(self, player: int, by_combo: Floats, combos: Floats) -> Floats:
        """Turn figures by [row, combo] into their means by [row, class].

        A class's mean is over those of `combos` that get here, or if none does, over those that could.
        """
        weights = (self.weights[player] + 1e-30 * self.can_be_held[player]) * combos
        totals = np.maximum(sum_by_class(weights), 1e-300)
        return np.array([sum_by_class(weights * row) / totals for row in by_combo])

    def decision_by_class(self, combos: Floats = EVERY_COMBO, unit: float = 1.0) -> Decision:
        """Return the decision by class and not by combo, with EVs in units of `unit` chips."""
        decision = self.decision
        assert decision
        seat = decision.seat
        reaching = self.reaches[seat] * combos * (self.weights[seat] > 0)
        return replace(
            decision,
            frequencies=self.mean_by_class(seat, decision.frequencies, combos),
            evs=self.mean_by_class(seat, decision.evs, combos) / unit,
            tolerance=decision.tolerance / unit,
            error=decision.error / unit,
            held=class_weights_on(self.game.board, reaching),
        )

    @cached_property
    def action_evs(self) -> Floats:
        """Return the [action, combo] EVs of the player to act, counted as `evs` are."""
        node, player = self.node, self.node.player
        assert player is not None
        spent = [self.payoffs.spent(each)[player] for each in (node, *node.children)]
        stored = [
            self._street.evs[path_after(self.path, action)][player] for action in node.actions
        ]
        after = self._by_combo(stored, [player] * len(stored))
        return np.asarray(after - (np.array(spent[1:]) - spent[0])[:, None])

    def figures(self, player: int, combos: Floats = EVERY_COMBO) -> Figures | None:
        """Return the mean figures of these combos, or None if they never get here."""
        weights = self.weights[player] * combos
        if not (total := weights.sum()):
            return None
        equity = float(weights @ self.equities[player] / total)
        ev = float(weights @ self.evs[player] / total)
        least_counted = TRACE if self._earlier else 0.0
        pot = self.pot_worth(player)
        return Figures(
            combos=int(np.count_nonzero(self.reaches[player] * combos > least_counted)),
            equity=equity,
            ev=ev,
            eqr=ev / (equity * pot) if equity > 1e-9 and pot > 0 else None,
            value=self._worth_giving_up(player) + ev if self.game.payouts.prizes else None,
        )

    def mix(self, combos: Floats = EVERY_COMBO) -> list[float]:
        """Return how often each of the decision's actions is taken with these combos."""
        if self.node.player is None:
            return []
        weights = self.weights[self.node.player] * combos
        return list((self._frequencies() @ weights / (weights.sum() or 1)).tolist())

    def weighted_combos(self, player: int, combos: Floats = EVERY_COMBO) -> float:
        """Each combo counts by its weight in the range, times how often it plays this way."""
        return float(self.reaches[player] @ combos * self._scales[player])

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
        """The cards that can be dealt, once this street is over and if the next has any betting."""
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
    def _scales(self) -> Floats:
        """Each player's weight of 1 here stands for this weight in the range that began the hand."""
        if not (earlier := self._earlier):
            return np.asarray(self._deck.weights.max(axis=1))
        left = earlier.reaches * unblocked(mask_of(self.game.board))
        return np.asarray(earlier._scales * left.max(axis=1))

    @cached_property
    def _opposing(self) -> Floats:
        opposing = unblocked_weight(self.reaches[::-1])
        return np.where(opposing > UNMET, opposing, 0)

    def _worth_giving_up(self, player: int) -> float:
        return float((self.payoffs.giving_up - self.payoffs.spent(self.node))[player])

    def _frequencies(self) -> Floats:
        """Return how often the player to act takes each action, as [action, combo]."""
        assert self.node.player is not None
        stored = self._street.frequencies[self.path]
        return self._by_combo(stored, [self.node.player] * len(stored))

    def _by_combo(self, rows: Iterable[ArrayLike], players: Sequence[int]) -> Floats:
        """Spread out stored rows, each of which is by the hands of one of these players."""
        by_combo = np.zeros((len(players), COMBO_COUNT))
        for at, (row, player) in enumerate(zip(rows, players, strict=True)):
            by_combo[at][self._deck.hands[player]] = row
        return by_combo
