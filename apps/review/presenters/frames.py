"""A real hand cut into the steps that the replayer shows."""

from dataclasses import dataclass

from apps.review.requests import step_of_move
from pokermath.cards.deck import Cards
from pokermath.histories.played import Moment, PlayedHand
from pokermath.table.preflop_betting import PreflopBetting


@dataclass(frozen=True)
class Frame:
    """One step: a move, or else the dealing of a street, which comes before its first move."""

    played: PlayedHand
    moment: Moment
    is_deal: bool = False

    @property
    def step(self) -> int:
        return step_of_move(self.moment.move, self.moment.street) - self.is_deal

    @property
    def is_made(self) -> bool:
        """The hero sees the table as they had to act on it, and another's move once it is made."""
        return not self.is_deal and self.moment.seat != self.played.hero

    @property
    def betting(self) -> PreflopBetting:
        return self.moment.after if self.is_made else self.moment.before

    @property
    def board(self) -> Cards:
        return self.played.board_on(self.moment.street)

    @property
    def dealt(self) -> Cards:
        """Return the cards that this street added to the board."""
        return self.board[len(self.played.board_on(self.moment.street - 1)) :]


def frames_of(played: PlayedHand) -> list[Frame]:
    frames, street = [], 0
    for moment in played.moments:
        if moment.street != street:
            frames.append(Frame(played, moment, is_deal=True))
        frames.append(Frame(played, moment))
        street = moment.street
    return frames
