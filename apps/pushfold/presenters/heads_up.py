"""What only the heads-up charts can say: each hand's equity and stacks, and the working."""

from dataclasses import dataclass
from typing import Any

from apps.web.figures import percent
from apps.web.links import link
from pokermath.cards.combos import CLASS_NAMES
from pokermath.preflop.charts.heads_up import HeadsUp, HeadsUpSolution, against
from pokermath.preflop.charts.nash_table import DEPTHS, Stacks, nash_table
from pokermath.text import listed


def depth_text(stack: float) -> str:
    return f"{stack:g}+" if stack == DEPTHS[-1] else f"{stack:g}"


def bands_text(stacks: Stacks) -> str:
    bands = [
        depth_text(end) if start == end else f"{start:g}–{depth_text(end)}"
        for start, end in stacks.bands
    ]
    return f"{listed(bands)} bb" if bands else f"no stack up to {DEPTHS[-1]:g} bb"


@dataclass(frozen=True)
class HeadsUpWorking:
    solution: HeadsUpSolution

    @property
    def game(self) -> HeadsUp:
        return self.solution.game

    def remarks(self, seat: int) -> list[str]:
        """By class."""
        table, solution = nash_table(self.game.ante, self.game.bb_ante), self.solution
        theirs, stacks = (solution.shove, table.call) if seat else (solution.call, table.shove)
        return [
            f"{percent(equity, 1)} equity {'if you call' if seat else 'if called'}. "
            f"Played at {bands_text(bands)}."
            for equity, bands in zip(against(theirs)[1].tolist(), stacks, strict=True)
        ]

    @property
    def equity_link(self) -> str:
        return link("equity", p=[self.solution.shove.text, self.solution.call.text])

    @property
    def closest_call(self) -> dict[str, Any]:
        """The worked example: the hand that the big blind gains least by always calling with."""
        call = self.solution.call
        always = [index for index, frequency in enumerate(call.frequencies) if frequency == 1]
        index = min(always, key=call.evs.__getitem__)
        return {
            "hand": CLASS_NAMES[index],
            "equity": against(self.solution.shove)[1][index],
            "ev": call.evs[index],
            "price": self.game.price_of_calling,
        }
