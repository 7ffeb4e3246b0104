"""A hand that really happened, checked from its first post to its last chip."""

from dataclasses import dataclass, field

from pokermath.table.actions import Move


@dataclass(frozen=True, slots=True)
class SeatInHand:
    name: str
    stack: float  # before posting
    invested: float  # with antes, and without chips that nobody matched
    won: float
    cards: str = ""  # if they were dealt to the hero, or shown
    bounty: float | None = None  # in money, as printed
    has_folded: bool = False
    board_at_last_turn: int = 0  # how many of its cards had been dealt
    place: int = 0  # where the player finished, if the room printed it with this hand

    @property
    def is_bust(self) -> bool:
        return self.stack - self.invested + self.won < 0.005


@dataclass(frozen=True, slots=True)
class Event:
    """The tournament that a hand is from."""

    room: str
    number: str
    name: str
    currency: str = ""  # of its bounties and its buy-in
    # The parts of the buy-in that go to the prizes and to a bounty, where they aren't in the name.
    buy_in: float = 0.0
    bounty: float = 0.0
    starting_stack: float = 0.0


@dataclass(frozen=True, slots=True)
class Hand:
    event: Event
    number: str
    played: str  # like 2026-03-20 13:20:00, by the room's clock. Empty if it doesn't say
    small_blind: float  # these four are the level's, even where a post is short
    big_blind: float
    ante: float
    bb_ante: float
    has_small_blind: bool
    players: tuple[SeatInHand, ...]  # those dealt in, in order of action, the big blind last
    hero: int | None
    streets: tuple[tuple[Move, ...], ...]  # the moves of each street that was dealt, without posts
    board: str
    text: str = field(default="", compare=False, repr=False)  # as the room printed it

    @property
    def preflop(self) -> tuple[Move, ...]:
        return self.streets[0]

    def net(self, seat: int) -> float:
        return self.players[seat].won - self.players[seat].invested


@dataclass(frozen=True, slots=True)
class Skipped:
    number: str
    reason: str
