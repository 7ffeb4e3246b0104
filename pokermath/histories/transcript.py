"""What a room printed about one hand, in common words. Nothing in it has been checked."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from pokermath.histories.hand import Event

CRUMB = 0.005  # amounts have at most two decimals


class Verb(IntEnum):
    ANTE = auto()
    SMALL_BLIND = auto()
    BIG_BLIND = auto()
    STRADDLE = auto()  # by the total on the street
    EXTRA_BLIND = auto()  # out of turn. It is live up to a big blind, and dead beyond that
    DEAD = auto()  # a missed small blind, perhaps with a live big blind in the same amount
    FOLD = auto()
    CHECK = auto()
    ADD = auto()  # a call, bet or raise, by the chips added
    RAISE_TO = auto()  # by the total on the street
    SHOW = auto()
    WIN = auto()
    CASH_OUT = auto()  # what the room paid a player in place of their share of the pot
    INSURANCE = auto()  # what it paid them on top of that share, or below 0, charged them
    FINISH = auto()  # in the place that the line's `chips` give
    # Nobody's: the next cards of a board, perhaps after the earlier ones again. Its `chips` are
    # the size of that board, if the room names the street.
    DEAL = auto()


TURNS = Verb.FOLD, Verb.CHECK, Verb.ADD, Verb.RAISE_TO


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
    rake: float | None = None  # with every other fee, if the room prints it
    added: float = 0.0  # to the pot, by the room
    wins_include_uncalled: bool = False  # as a rule. The sums can show that a hand's don't

    def after(self, number: int) -> list[str]:
        """The names clockwise from this seat, which comes last."""
        seats = self.seats
        return sorted(seats, key=lambda name: (seats[name].number <= number, seats[name].number))

    def cap_stacks(self, cap: float) -> None:
        """At a table with a cap, only that much of each stack is in play."""
        for name, seat in self.seats.items():
            self.seats[name] = seat._replace(stack=min(seat.stack, round(cap, 2)))


def deal(street: str, cards: str) -> Line:
    """Return the line that deals a street, whose name starts with flop, turn or river."""
    size = {"flop": 3, "turn": 4, "rive": 5}.get(street[:4].lower(), 0)
    return Line("", Verb.DEAL, size, cards)
