from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pokermath.errors import InputError
from pokermath.icm.values import MOST_BY_SUBSETS, place_chances, values_of

MOST_WITH_PLACES = 50


@dataclass(frozen=True)
class Route:
    """One way to come second: after this player has won."""

    winner: int
    chance_of_winner: float
    chips_left: float
    chance: float


@dataclass(frozen=True)
class Tournament:
    """The stacks left, and a prize for at most as many places. Seats count from 0 here."""

    stacks: tuple[float, ...]
    prizes: tuple[float, ...]

    def __post_init__(self) -> None:
        if len(self.stacks) < 2:
            raise InputError(f"ICM takes 2 to 2,000 players, not {len(self.stacks)}.", "stacks")
        if not any(self.stacks):
            raise InputError("Every stack is 0. Someone must have chips.", "stacks")
        if not any(self.prizes):
            raise InputError("Every prize is 0, so there is nothing to play for.", "prizes")
        assert len(self.prizes) <= len(self.stacks), (
            "prizes beyond the players are the caller's to note"
        )

    @cached_property
    def chips(self) -> float:
        return sum(self.stacks)

    @cached_property
    def pool(self) -> float:
        return sum(self.prizes)

    @property
    def is_by_subsets(self) -> bool:
        return sum(map(bool, self.stacks)) <= MOST_BY_SUBSETS

    @cached_property
    def values(self) -> list[float]:
        return list(values_of(np.array(self.stacks, float), np.array(self.prizes, float)).tolist())

    @cached_property
    def shares(self) -> list[float]:
        return [stack / self.chips for stack in self.stacks]

    @cached_property
    def chip_values(self) -> list[float]:
        """The pool, shared out by chips."""
        return [share * self.pool for share in self.shares]

    @cached_property
    def places(self) -> list[list[float]] | None:
        """Each seat's chance of each paid place, unless the field is too large to list them."""
        if len(self.stacks) > MOST_WITH_PLACES:
            return None
        return list(place_chances(np.array(self.stacks), len(self.prizes)).tolist())

    def routes_to_second(self, seat: int) -> list[Route]:
        own, routes = self.stacks[seat], []
        for winner, stack in enumerate(self.stacks):
            if winner != seat and stack and own:
                left = max(self.chips - stack, own)
                routes.append(
                    Route(winner, self.shares[winner], left, self.shares[winner] * own / left)
                )
        return routes
