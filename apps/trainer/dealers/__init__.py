"""What differs between drills before the flop and after it. Both modules have the same functions."""

from random import Random
from typing import Protocol

from apps.trainer.dealers import postflop, preflop
from apps.trainer.models import Attempt, MissedHand, Question, Round
from apps.trainer.work import is_postflop


class Dealer(Protocol):
    def new_hand(self, round: Round, table_id: int, name: str, chance: Random) -> Question | None:
        """From one of the round's targets. None if the hand ended without a decision."""

    def missed_hand(self, review: MissedHand, chance: Random) -> Question: ...

    def play_on(self, attempt: Attempt, chance: Random) -> Question | str:
        """The same hand's next decision, or else how it ended."""

    def action_count(self, question: Question) -> int: ...

    def graded(self, question: Question, chosen: int) -> Attempt: ...


def dealer_at(table_id: int) -> Dealer:
    return postflop if is_postflop(table_id) else preflop
