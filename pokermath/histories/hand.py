"""A hand that really happened, checked from its first post to its last chip."""

from dataclasses import dataclass, field, replace

from msgspec import Struct

from pokermath.table.actions import Move
from pokermath.table.positions import positions
from pokermath.table.pots import Stakes


class SeatInHand(Struct, frozen=True):
    name: str
    stack: float  # before posting
    invested: float  # with antes, and without chips that nobody matched
    won: float  # from the pot, after the rake
    cards: str = ""  # if they were dealt to the hero, or shown
    bounty: float | None = None  # in money, as printed
    has_folded: bool = False
    board_at_last_turn: int = 0  # how many of its cards had been dealt
    place: int = 0  # where the player finished, if the room printed it with this hand
    straddle: float = 0.0
    extra_blind: float = 0.0  # posted out of turn, to be dealt in at once
    dead_blind: float = 0.0  # a missed small blind, which doesn't count towards a call
    cashed_out: float | None = None  # what a cash-out or insurance left them, in place of `won`

    @property
    def taken_home(self) -> float:
        return self.won if self.cashed_out is None else self.cashed_out

    @property
    def is_bust(self) -> bool:
        return self.stack - self.invested + self.taken_home < 0.005


@dataclass(frozen=True, slots=True)
class Event:
    """The tournament that a hand is from, or its cash session: one day at one room and stakes."""

    room: str
    number: str
    name: str  # a session's is its stakes, like $0.05/$0.10
    currency: str = ""  # of its bounties and its buy-in, or of its stakes
    # The parts of the buy-in that go to the prizes and to a bounty, where they aren't in the name.
    buy_in: float = 0.0
    bounty: float = 0.0
    starting_stack: float = 0.0
    is_cash: bool = False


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
    other_boards: tuple[str, ...] = ()  # each in full, if it was run more than once
    rake: float = 0.0  # all that the room took from the pot
    added: float = 0.0  # to the pot, by the room
    is_bomb_pot: bool = False

    @property
    def preflop(self) -> tuple[Move, ...]:
        return self.streets[0]

    @property
    def pot(self) -> float:
        """Return the final pot, before the rake."""
        return round(sum(player.invested for player in self.players) + self.added, 2)

    @property
    def stakes(self) -> Stakes:
        """Return where the chips were when the betting was over."""
        dead = [player.dead_blind for player in self.players]
        dead[-1] += min(self.bb_ante, self.players[-1].invested)
        bets = (round(each.invested - own, 2) for each, own in zip(self.players, dead, strict=True))
        behind = (player.stack - player.invested for player in self.players)
        return Stakes(tuple(behind), tuple(bets), sum(dead) + self.added)

    def blind_of(self, seat: int) -> float:
        """Return the bet that a seat posted before the cards, without its ante."""
        player, blinds = (
            self.players[seat],
            (self.big_blind, self.small_blind * self.has_small_blind),
        )
        from_last = len(self.players) - 1 - seat
        usual = blinds[from_last] if from_last < 2 and not self.is_bomb_pot else 0.0
        return max(min(usual, player.stack), player.extra_blind, player.straddle)

    @property
    def positions(self) -> tuple[str, ...]:
        return positions(len(self.players), self.has_small_blind or len(self.players) == 2)

    def seats_after(self, seat: int) -> int:
        """Count the places up to the big blind. A small blind that nobody posted is still one."""
        after = len(self.players) - 1 - seat
        return after + (after > 0 and not self.has_small_blind)

    def net(self, seat: int) -> float:
        return round(self.players[seat].taken_home - self.players[seat].invested, 2)

    def played_by(self, name: str) -> "Hand":
        """Make this player the hero, if the hand names no hero or shows everyone's cards."""
        if not name or not (self.hero is None or all(player.cards for player in self.players)):
            return self
        for spelled in (str, str.casefold):
            for seat, player in enumerate(self.players):
                if spelled(player.name) == spelled(name):
                    return replace(self, hero=seat)
        return self


@dataclass(frozen=True, slots=True)
class Skipped:
    number: str
    reason: str
