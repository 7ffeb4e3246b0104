"""The game that a stored decision is graded in."""

from apps.preflop.real_hands import game_in
from apps.review.models import RealDecision
from pokermath.histories.run import Run
from pokermath.histories.turns import Turn, turns_of
from pokermath.preflop.game import PreflopGame


def game_of(decision: RealDecision, run: Run) -> tuple[PreflopGame, Turn]:
    hand = decision.hand.hand
    (turn,) = (each for each in turns_of(hand, hand.hero or 0) if each.move == decision.move)
    return game_in(run, hand, turn), turn
