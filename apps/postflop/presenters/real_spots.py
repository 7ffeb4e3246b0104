"""What the solver's page shows before it has a game: a spot from positions, and the missing flop."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from apps.postflop.requests import Labels, RealSpot
from apps.preflop.flop_fields import flop_fields, stacks_behind
from apps.preflop.links import solver_link
from apps.preflop.presenters.line import Unplayed, first_unplayed
from apps.web.links import Address, Fields, Preset, path_of
from pokermath.cards.deck import CARD_NAMES, cards_text
from pokermath.preflop.flop_start import flop_start
from pokermath.preflop.solution import PreflopSolution
from pokermath.ranges import Range


@dataclass(frozen=True)
class SolvedSpot:
    spot: RealSpot
    solution: PreflopSolution

    @property
    def unplayed(self) -> Unplayed | None:
        return first_unplayed(self.solution, self.spot.ending)

    @property
    def preflop_link(self) -> str:
        game = self.spot.game
        return solver_link(game, game.tree.decision(self.spot.ending.path))

    def filled_in(self, address: Address) -> str:
        """Return the link with this spot's fields. In chips, only the shorter stack matters."""
        start, table = flop_start(self.solution, self.spot.ending), self.spot.game.table
        assert start
        stack = {"stack": str(min(stacks_behind(start, table)[:2])), "stacks": ""}
        return address.changed(**flop_fields(start, table) | stack).link


@dataclass(frozen=True)
class FlopQuestion:
    read: Mapping[str, Any]  # the form's fields, each as it was read
    address: Address
    game_fields: Fields  # those that a flop report takes too

    @property
    def players(self) -> list[tuple[str, Range]]:
        return list(zip(self.read["names"], (self.read["oop"], self.read["ip"]), strict=True))

    @property
    def sizes(self) -> tuple[str, str]:
        """Return the pot and the stack, as a page says them."""
        read = self.read
        labels = Labels(big_blind=read["bb"].value if read["bb"] else 0.0)
        stack = min(read["stacks"].values[:2], default=read["stack"])
        return labels.size(read["pot"]), labels.size(stack)

    @property
    def plays_for(self) -> str:
        """Name what is at stake beyond chips, so that a player sees that it was carried over."""
        stakes = {
            "prize money": self.read["prizes"].values,
            "bounties": self.address.fields.get("bounties"),
        }
        return " and ".join(name for name, given in stakes.items() if given)

    @property
    def report_link(self) -> str:
        return Address(path_of("flop-report"), self.game_fields).link

    @property
    def random_flop(self) -> Preset:
        flop = sorted(random.sample(range(len(CARD_NAMES)), 3), reverse=True)
        return self.address.preset("Deal a random flop", b=cards_text(flop))
