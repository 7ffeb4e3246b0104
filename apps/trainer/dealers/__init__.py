"""What differs between drills before the flop and after it. Both modules have the same functions."""

from random import Random
from typing import Protocol

from apps.trainer.dealers import postflop, preflop
from apps.trainer.dealers.posed import PosedQuestion
from apps.trainer.models import Attempt, MissedHand, Question, Round
from apps.trainer.work import is_postflop


class Dealer(Protocol):
    def new_hand(self, round: Round, table_id: int, name: str, chance: Random) -> Question | None:
        """Deal from one of the round's targets. Return None if the hand has no decision."""

    def missed_hand(self, missed: MissedHand, chance: Random) -> Question: ...

    def play_on(self, attempt: Attempt, chance: Random) -> Question | str:
        """Return the same hand's next decision, or else say how it ended."""

    def pose(self, question: Question) -> PosedQuestion: ...


def dealer_at(table_id: int) -> Dealer:
    return postflop if is_postflop(table_id) else preflop
