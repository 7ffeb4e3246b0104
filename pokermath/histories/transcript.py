"""What a room printed about one hand, in common words. Nothing in it has been checked."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from pokermath.histories.hand import Event


class Verb(Enum):
    ANTE = auto()
    SMALL_BLIND = auto()
    BIG_BLIND = auto()
    FOLD = auto()
    CHECK = auto()
    ADD = auto()  # a call, bet or raise, by the chips added
    RAISE_TO = auto()  # by the total on the street
    SHOW = auto()
    WIN = auto()
    FINISH = auto()  # in the place that the line's `chips` give
    DEAL = auto()  # nobody's: the next cards of the board, perhaps after the earlier ones again


class Line(NamedTuple):
    name: str
    verb: Verb
    chips: float = 0.0
    cards: str = ""


class PrintedSeat(NamedTuple):
    number: int
    stack: float
    bounty: float | None = None


@dataclass(slots=True)
class Transcript:
    event: Event
    played: str = ""
    small_blind: float = 0.0  # the level, as far as the room states it
    big_blind: float = 0.0
    ante: float = 0.0
    button: int = 0  # a seat's number. It may be empty
    seats: dict[str, PrintedSeat] = field(default_factory=dict)
    hero: str = ""
    lines: list[Line] = field(default_factory=list)
    slack: float = 0.05  # the chips by which the room's own sums may be out

    def after(self, number: int) -> list[str]:
        """The names clockwise from this seat, which comes last."""
        seats = self.seats
        return sorted(seats, key=lambda name: (seats[name].number <= number, seats[name].number))
