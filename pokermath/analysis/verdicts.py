"""The verdict on each of the hero's decisions in a reviewed hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pokermath.analysis.grading import GradedDecision, grade, severity_of
from pokermath.analysis.real_streets import RealStreet
from pokermath.analysis.reviewed import HandReview, HandToReview, ReviewedMove
from pokermath.cards.combos import class_of_cards
from pokermath.cards.deck import read_cards
from pokermath.histories.played import Moment, PlayedHand
from pokermath.histories.turns import turns_of
from pokermath.kernels.arrays import Floats
from pokermath.table.actions import ActionKind
from pokermath.table.table import Table
from pokermath.value import valuation_of

_CLEAR_FOLD = 0.08  # big blinds, by which every way to play the hand loses


@dataclass(frozen=True)
class Verdict:
    played: PlayedHand
    moment: Moment
    reviewed: ReviewedMove

    @cached_property
    def graded(self) -> GradedDecision | None:
        if not (priced := self.reviewed.priced):
            return None
        graded = grade(priced.decision, self.hand, priced.played)
        is_excused = priced.cost_span and not priced.cost_span[0]
        return replace(graded, cost=0.0, is_excused=True) if is_excused else graded

    @property
    def hand(self) -> int:
        return class_of_cards(read_cards(self.played.cards))

    @property
    def cost(self) -> float:
        """It is in prize money if there are prizes, and otherwise in big blinds."""
        return self.graded.cost if self.graded else 0.0

    @property
    def cost_in_blinds(self) -> float:
        return self.cost / _blind_in_play(self.played.table) if self.cost else 0.0

    @property
    def pot(self) -> float:
        """It is in big blinds, with the bet faced."""
        return self.moment.pot / self.played.table.big_blind

    @property
    def severity(self) -> str:
        return severity_of(self.cost_in_blinds, self.pot)

    @property
    def is_routine(self) -> bool:
        """Whether it is the fold of a hand that nobody would play, which is no test of a player."""
        moment, graded = self.moment, self.graded
        is_first = all(seat != moment.seat for seat, _ in moment.before.history)
        if moment.street or moment.action.kind is not ActionKind.FOLD or not (graded and is_first):
            return False
        blind = valuation_of(self.played.table).big_blind_worth
        return bool(graded.decision.evs[1:, self.hand].max() < -_CLEAR_FOLD * blind)

    @property
    def is_imposed(self) -> bool:
        """Whether the solve was made to take the hero's action, in order to price it."""
        return bool(self.graded and self.graded.decision.is_locked and not self.moment.street)

    def as_solved(self, shares: Iterable[float]) -> Floats:
        """Return these frequencies of each action, without an action that was imposed."""
        own = np.array([*shares])
        if self.graded and self.is_imposed:
            own[self.graded.played] = 0
            own[self.graded.best] += 1e-9  # for a hand that takes no other
        return np.asarray(own / (own.sum() or 1))

    @property
    def street(self) -> RealStreet:
        return RealStreet(self.played, self.moment.street)


def _blind_in_play(table: Table) -> float:
    """Return what a big blind is worth on average, without the prize that everyone is sure of."""
    if not table.prizes:
        return 1.0
    left = len(table.stacks) + len(table.field)
    won_already = left * table.prizes[left - 1] if len(table.prizes) >= left else 0.0
    return table.big_blind / table.chips_per_unit * (1 - won_already / table.money or 1)


def decisions_in(played: PlayedHand) -> list[Moment]:
    """Return the hero's decisions on every street."""
    return [*(played.moments[turn.move] for turn in turns_of(played)), *played.later_choices]


def verdicts_on(asked: HandToReview, review: HandReview) -> list[Verdict]:
    played = asked.played
    return [Verdict(played, each, review.moves[each.move]) for each in decisions_in(played)]
