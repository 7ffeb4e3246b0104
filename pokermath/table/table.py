"""A table before the cards are dealt: its stacks, who posts what, and what is played for."""

from dataclasses import dataclass, replace
from functools import cached_property

from pokermath.errors import InputError
from pokermath.table.bounties import BountyPool
from pokermath.table.positions import positions
from pokermath.table.pots import ROUNDING
from pokermath.text import listed

FEWEST_SEATS, MOST_SEATS = 2, 10
MOST_IN = 3  # seats at one showdown
MOST_PLAYERS = 20_000


@dataclass(frozen=True)
class Table:
    """Stacks are in order of action, the blinds last, before posting. Seats count from 0 here."""

    stacks: tuple[float, ...]
    small_blind: float = 0.5
    big_blind: float = 1.0
    ante: float = 0.0
    bb_ante: float = 0.0
    prizes: tuple[float, ...] = ()  # with none, the payoffs are chips
    field: tuple[float, ...] = ()  # stacks at other tables
    bounties: tuple[float, ...] = ()  # these three are as in `BountyPool`
    progressive: float = 0.0
    field_bounties: float = 0.0
    rake: float = 0.0  # percent of each pot that sees a flop
    rake_cap: float | None = None  # in chips

    def __post_init__(self) -> None:
        if not FEWEST_SEATS <= len(self.stacks) <= MOST_SEATS:
            raise InputError(f"A table has 2 to 10 seats, not {len(self.stacks)}.", "stacks")
        for name, stacks, what in (("stacks", self.stacks, "Seat"), ("field", self.field, "Stack")):
            for number, stack in enumerate(stacks, 1):
                if not stack > 0:
                    raise InputError(f"{what} {number} has no chips. Leave it out.", name)
        if (players := len(self.stacks) + len(self.field)) > MOST_PLAYERS:
            raise InputError(
                f"With the table that is {players:,} players; the most is {MOST_PLAYERS:,}.",
                "field",
            )
        if not self.big_blind > 0:
            raise InputError("The big blind must be more than 0.", "big_blind")
        if not 0 <= self.small_blind <= self.big_blind:
            raise InputError("The small blind can't be more than the big blind.", "small_blind")
        if self.prizes and not any(self.prizes):
            raise InputError(
                "Every prize is 0. To play for chips, leave the prizes empty.", "prizes"
            )
        if self.rake and (self.prizes or self.bounties):
            raise InputError(
                "A tournament pot isn't raked. Take out the rake or the prizes.", "rake"
            )
        if self.bounty_pool:
            self.bounty_pool.check(len(self.stacks))
        if len(self.all_in_from_posting) >= MOST_IN:
            seats = listed([str(seat + 1) for seat in self.all_in_from_posting])
            raise InputError(
                f"Seats {seats} are all-in from posting, and at most two can be. "
                "Are the blinds and antes in the same unit as the stacks?",
                "stacks",
            )

    @cached_property
    def bounty_pool(self) -> BountyPool | None:
        return (
            BountyPool(self.bounties, self.progressive, self.field_bounties)
            if self.bounties
            else None
        )

    @property
    def has_small_blind(self) -> bool:
        """With a small blind of 0 its seat is empty, as after that player is knocked out."""
        return self.small_blind > 0 or len(self.stacks) == FEWEST_SEATS

    @cached_property
    def positions(self) -> tuple[str, ...]:
        return positions(len(self.stacks), self.has_small_blind)

    @cached_property
    def posts(self) -> tuple[float, ...]:
        """Each seat's own ante and blind, as far as their chips go."""
        blinds = [0.0] * (len(self.stacks) - 2) + [self.small_blind, self.big_blind]
        return tuple(
            _up_to(self.ante + blind, stack)
            for blind, stack in zip(blinds, self.stacks, strict=True)
        )

    @cached_property
    def most_in(self) -> tuple[float, ...]:
        """What each seat has in when all-in, which for the big blind leaves out their dead ante."""
        left = self.stacks[-1] - self.bb_ante
        return (
            *self.stacks[:-1],
            left if left > self.posts[-1] * (1 + ROUNDING) else self.posts[-1],
        )

    @property
    def dead_ante(self) -> float:
        return self.stacks[-1] - self.most_in[-1]

    @property
    def pot(self) -> float:
        """Before anyone acts."""
        return sum(self.posts) + self.dead_ante

    @cached_property
    def all_in_from_posting(self) -> tuple[int, ...]:
        return tuple(seat for seat, post in enumerate(self.posts) if post == self.most_in[seat])

    @property
    def orbit(self) -> list["Table"]:
        """The same stacks with the button on each seat in turn, starting as it is."""
        stacks, bounties = self.stacks, self.bounties
        return [
            replace(
                self,
                stacks=stacks[turn:] + stacks[:turn],
                bounties=bounties[turn:] + bounties[:turn],
            )
            for turn in range(len(stacks))
        ]

    @property
    def money(self) -> float:
        """The prizes and the bounties that are still to be won."""
        return self.pool + (self.bounty_pool.total if self.bounty_pool else 0)

    @property
    def chips_per_unit(self) -> float:
        """Of the prizes and bounties, on average."""
        return (sum(self.stacks) + sum(self.field)) / self.money if self.prizes else 1.0

    @property
    def in_chips(self) -> "Table":
        """Without its prizes. A bounty becomes the chips that are worth as much on average."""
        if not self.prizes:
            return self
        bounties = tuple(float(f"{bounty * self.chips_per_unit:.6g}") for bounty in self.bounties)
        return replace(self, prizes=(), field=(), bounties=bounties, field_bounties=0.0)

    @property
    def pool(self) -> float:
        return sum(self.prizes[: len(self.stacks) + len(self.field)])


def _up_to(wanted: float, stack: float) -> float:
    return wanted if wanted < stack * (1 - ROUNDING) else stack
