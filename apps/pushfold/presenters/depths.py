"""The table of every hand, on the page for each whole depth."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.utils.safestring import SafeString, mark_safe

from apps.preflop.links import PAGE_DEPTHS, depth_link
from apps.web.figures import fixed, percent, signed
from pokermath.analysis.grading import is_mixed
from pokermath.preflop.charts.heads_up import HeadsUpSolution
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
    def cells(self) -> SafeString:
        """Drawn here, since a template takes longer over 169 rows than all the rest of the page."""
        shoving, calling = _cells(self.shove, self.shove_ev), _cells(self.call, self.call_ev)
        return mark_safe(f"<th>{self.name}{shoving}{calling}")


def _cells(frequency: float, ev: float) -> str:
    often, gain = percent(frequency, 0), f"<td>{signed(fixed(ev, 3))}"
    if is_mixed(frequency):
        return f'<td class="mixed"><small>mixed</small> {often}{gain}'
    return f"<td><b>{often}</b>{gain}" if frequency > 0.5 else f"<td>{often}{gain}"


def every_hand(solution: HeadsUpSolution, sort: str, order: str) -> dict[str, Any]:
    stack, antes = int(solution.game.stack), (solution.game.ante, solution.game.bb_ante)

    def heading(column: str) -> dict[str, str]:
        flipped = "up" if (column, order) == (sort, "down") else ""
        state = {"down": "descending", "up": "ascending"}[order] if column == sort else "none"
        address = depth_link(stack, *antes, sort=column, order=flipped)
        return {"name": column, "label": _COLUMNS[column], "link": address, "state": state}

    # Hands played equally often go by their EV.
    key = attrgetter(sort, f"{sort}_ev") if sort in ("shove", "call") else attrgetter(sort)
    return {
        "depth": stack,
        "depth_links": [(each, depth_link(each, *antes)) for each in PAGE_DEPTHS],
        "headings": [heading(column) for column in _COLUMNS],
        "rows": sorted(_rows(solution), key=key, reverse=order == "down"),
    }


def _rows(solution: HeadsUpSolution) -> list[DepthRow]:
    shove, call = solution.shove, solution.call
    figures = list(zip(shove.frequencies, shove.evs, call.frequencies, call.evs, strict=True))
    return [DepthRow(hand.hand, hand.equity, *figures[hand.index]) for hand in ranked_hands()]
