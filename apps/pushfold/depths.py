"""A page for each whole depth."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from apps.core.links import link, query_string
from apps.core.views import error_reply
from apps.pushfold.forms import PRESET_ANTES, DepthForm, ante_fields
from apps.pushfold.heads_up import solution_context
from pokermath.pushfold.heads_up import DEEPEST, HeadsUpSolution, solve_heads_up
from pokermath.pushfold.strategy import is_mixed
from pokermath.ranges import ranked_hands
from pokermath.text import quote

PAGE_DEPTHS = range(2, 26)
_COLUMNS = {
    "hand": "Hand",
    "shove": "Shove",
    "shove_ev": "Shove EV",
    "call": "Call",
    "call_ev": "Call EV",
}


@dataclass(frozen=True)
class Row:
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


def depth_link(depth: int, ante: float, bb_ante: float, **fields: str) -> str:
    query = query_string({**ante_fields(ante, bb_ante), **fields})
    return f"{reverse('depth', args=[depth])}?{query}".rstrip("?")


@require_safe
def depth(request: HttpRequest, blinds: str) -> HttpResponse:
    if blinds not in map(str, PAGE_DEPTHS):
        cause = (
            f"There is a page for each whole depth from {PAGE_DEPTHS[0]} to {PAGE_DEPTHS[-1]} bb, "
            f"but not for {quote(blinds)}. The push/fold charts solve any stack from 1 to {DEEPEST} bb."
        )
        onward = "Open the charts", link("pushfold", stack=blinds)
        return error_reply(request, 404, "No page for that depth", cause, onward)
    form = DepthForm.for_api(request)
    form.stack = stack = int(blinds)
    context = _context(form, stack) if form.is_valid() else {}
    context |= {
        "form": form,
        "stack": stack,
        "ante_links": [
            (
                name,
                depth_link(stack, *antes),
                not form.errors and form.ante_fields == ante_fields(*antes),
            )
            for name, antes in PRESET_ANTES.items()
        ],
    }
    return render(request, "pushfold/depth.html", context, status=400 if form.errors else 200)


def _context(form: DepthForm, stack: int) -> dict[str, Any]:
    solution, antes = solve_heads_up(form.game), (form.game.ante, form.game.bb_ante)
    sort, order = form.cleaned_data["sort"], form.cleaned_data["order"]

    def heading(column: str) -> dict[str, str]:
        flipped = "up" if (column, order) == (sort, "down") else ""
        state = {"down": "descending", "up": "ascending"}[order] if column == sort else "none"
        address = depth_link(stack, *antes, sort=column, order=flipped)
        return {"name": column, "label": _COLUMNS[column], "link": address, "state": state}

    # Hands played equally often go by their EV.
    key = attrgetter(sort, f"{sort}_ev") if sort in ("shove", "call") else attrgetter(sort)
    return {
        **solution_context(solution),
        "depth_links": [(each, depth_link(each, *antes)) for each in PAGE_DEPTHS],
        "headings": [heading(column) for column in _COLUMNS],
        "rows": sorted(_rows(solution), key=key, reverse=order == "down"),
    }


def _rows(solution: HeadsUpSolution) -> list[Row]:
    shove, call = solution.shove, solution.call
    figures = list(zip(shove.frequencies, shove.evs, call.frequencies, call.evs, strict=True))
    return [Row(hand.hand, hand.equity, *figures[hand.index]) for hand in ranked_hands()]
