from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pokermath.errors import InputError
from pokermath.icm.values import MOST_BY_SUBSETS, place_chances, values_of
from pokermath.table.bounties import BountyPool
from pokermath.table.table import MOST_PLAYERS

MOST_WITH_PLACES = 50


@dataclass(frozen=True)
class Route:
    """One way to come second: after this player has won."""

    winner: int
    chance_of_winner: float
    chips_left: float
    chance: float


@dataclass(frozen=True)
class Standings:
    """The stacks left, and a prize for at most as many places. Seats count from 0 here."""

    stacks: tuple[float, ...]
    prizes: tuple[float, ...]
    field: tuple[float, ...] = ()  # more stacks, whose own values aren't wanted
    bounty_pool: BountyPool | None = None

    def __post_init__(self) -> None:
        if not 2 <= self.players <= MOST_PLAYERS:
            raise InputError(
                f"ICM takes 2 to {MOST_PLAYERS:,} players, not {self.players:,}.", "stacks"
            )
        if self.bounty_pool:
            self.bounty_pool.check(len(self.stacks))
        if not any(self.stacks):
            raise InputError("Every stack is 0. Someone must have chips.", "stacks")
        if not any(self.prizes):
            raise InputError("Every prize is 0, so there is nothing to play for.", "prizes")
        assert len(self.prizes) <= self.players, (
            "prizes beyond the players are the caller's to note"
        )

    @property
    def players(self) -> int:
        return len(self.stacks) + len(self.field)

    @cached_property
    def chips(self) -> float:
        return sum(self.stacks) + sum(self.field)

    @property
    def bounty_money(self) -> float:
        return self.bounty_pool.total if self.bounty_pool else 0.0

    @cached_property
    def pool(self) -> float:
        return sum(self.prizes)

    @property
    def is_by_subsets(self) -> bool:
        return sum(map(bool, self.stacks)) + len(self.field) <= MOST_BY_SUBSETS

    @cached_property
    def prize_values(self) -> list[float]:
        everyone = values_of(
            np.array(self.stacks + self.field, float), np.array(self.prizes, float)
        )
        return list(everyone[: len(self.stacks)].tolist())

    @cached_property
    def values(self) -> list[float]:
        """With each stack's share of the bounties."""
        rows = zip(self.prize_values, self.shares, strict=True)
        return [value + share * self.bounty_money for value, share in rows]

    @cached_property
    def shares(self) -> list[float]:
        return [stack / self.chips for stack in self.stacks]

    @cached_property
    def chip_values(self) -> list[float]:
        """All the money, shared out by chips."""
        return [share * (self.pool + self.bounty_money) for share in self.shares]

    @cached_property
    def places(self) -> list[list[float]] | None:
        """Each seat's chance of each paid place, unless the field is too large to list them."""
        if self.players > MOST_WITH_PLACES:
            return None
        chances = place_chances(np.array(self.stacks + self.field), len(self.prizes))
        return list(chances[: len(self.stacks)].tolist())

    def routes_to_second(self, seat: int) -> list[Route]:
        own, routes = self.stacks[seat], []
        for winner, stack in enumerate(self.stacks if not self.field else ()):
            if winner != seat and stack and own:
                left = max(self.chips - stack, own)
                routes.append(
                    Route(winner, self.shares[winner], left, self.shares[winner] * own / left)
                )
        return routes
