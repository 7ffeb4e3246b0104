"""A page for each whole depth."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from apps.pushfold.links import PAGE_DEPTHS, PRESET_ANTES, depth_link
from apps.pushfold.presenters.heads_up import heads_up_context
from apps.pushfold.requests import DepthRequest
from pokermath.grading import is_mixed
from pokermath.pushfold.heads_up import HeadsUpSolution, solve_heads_up
from pokermath.ranges import ranked_hands

_COLUMNS = {
    "hand": "Hand",
    "shove": "Shove",
    "shove_ev": "Shove EV",
    "call": "Call",
    "call_ev": "Call EV",
}


@dataclass(frozen=True)
class DepthRow:
    name: str
    hand: float  # its strength, to sort by
    shove: float
    shove_ev: float
    call: float
    call_ev: float

    @property
    def plays(self) -> list[tuple[str, float, float]]:
        plays = ("shove", self.shove, self.shove_ev), ("call", self.call, self.call_ev)
        return [
            (
                "mixed" if is_mixed(frequency) else action if frequency > 0.5 else "fold",
                frequency,
                ev,
            )
            for action, frequency, ev in plays
        ]


def depth_context(stack: int, asked: DepthRequest | None) -> dict[str, Any]:
    """With no request, only the ways to another ante."""
    own_antes = asked and (asked.game.ante, asked.game.bb_ante)
    ante_links = [
        (name, depth_link(stack, *antes), antes == own_antes)
        for name, antes in PRESET_ANTES.items()
    ]
    return {"stack": stack, "ante_links": ante_links, **(_solved(stack, asked) if asked else {})}


def _solved(stack: int, asked: DepthRequest) -> dict[str, Any]:
    solution, antes = solve_heads_up(asked.game), (asked.game.ante, asked.game.bb_ante)
    sort, order = asked.sort, asked.order

    def heading(column: str) -> dict[str, str]:
        flipped = "up" if (column, order) == (sort, "down") else ""
        state = {"down": "descending", "up": "ascending"}[order] if column == sort else "none"
        address = depth_link(stack, *antes, sort=column, order=flipped)
        return {"name": column, "label": _COLUMNS[column], "link": address, "state": state}

    # Hands played equally often go by their EV.
    key = attrgetter(sort, f"{sort}_ev") if sort in ("shove", "call") else attrgetter(sort)
    return {
        **heads_up_context(solution),
        "depth_links": [(each, depth_link(each, *antes)) for each in PAGE_DEPTHS],
        "headings": [heading(column) for column in _COLUMNS],
        "rows": sorted(_rows(solution), key=key, reverse=order == "down"),
    }


def _rows(solution: HeadsUpSolution) -> list[DepthRow]:
    shove, call = solution.shove, solution.call
    figures = list(zip(shove.frequencies, shove.evs, call.frequencies, call.evs, strict=True))
    return [DepthRow(hand.hand, hand.equity, *figures[hand.index]) for hand in ranked_hands()]
