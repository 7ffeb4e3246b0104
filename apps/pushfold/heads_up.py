"""The live heads-up charts."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse

from apps.core.figures import fixed, percent, signed
from apps.core.links import link
from apps.core.replies import api_view, json_reply, refusal, tool_page, tool_view
from apps.pushfold.forms import LARGEST_TABLE_ANTE, HeadsUpForm, ante_fields
from apps.pushfold.strategies import Chart, strategy_json
from pokermath.amounts import amount_text
from pokermath.cards.combos import CLASS_NAMES
from pokermath.pushfold.heads_up import HeadsUpSolution, against, solve_heads_up
from pokermath.pushfold.nash_table import DEPTHS, Stacks, nash_table
from pokermath.pushfold.strategy import Strategy
from pokermath.text import listed


def solution_json(solution: HeadsUpSolution) -> dict[str, Any]:
    return {
        "value": solution.value,
        "exploitability": solution.exploitability,
        "iterations": solution.iterations,
        "shove": strategy_json(solution.shove),
        "call": strategy_json(solution.call),
    }


def depth_text(stack: float) -> str:
    return f"{stack:g}+" if stack == DEPTHS[-1] else f"{stack:g}"


def bands_text(stacks: Stacks) -> str:
    bands = [
        depth_text(end) if start == end else f"{start:g}–{depth_text(end)}"
        for start, end in stacks.bands
    ]
    return f"{listed(bands)} bb" if bands else f"no stack up to {DEPTHS[-1]:g} bb"


def solution_context(solution: HeadsUpSolution, by_ev: bool = False) -> dict[str, Any]:
    game, shove, call = solution.game, solution.shove, solution.call
    table = nash_table(game.ante, game.bb_ante)
    beyond = f" (bands stop at {DEPTHS[-1]:g})" if game.stack > DEPTHS[-1] else ""

    def details(
        action: str, own: Strategy, posted: float, other: Strategy, stacks: Sequence[Stacks]
    ) -> list[str]:
        return [
            f"EV: {action} {signed(fixed(ev - posted, 3))} bb, fold {fixed(-posted, 3)} bb\n"
            f"{percent(equity, 1)} equity against their {'calls' if own is shove else 'shoves'}\n"
            f"Played at {bands_text(bands)}{beyond}"
            for ev, equity, bands in zip(own.evs, against(other)[1], stacks, strict=True)
        ]

    shove_details = details("shove", shove, game.small_blind_posts, call, table.shove)
    call_details = details("call", call, game.big_blind_posts, shove, table.call)
    return {
        "solution": solution,
        "game": game,
        "charts": [
            Chart("shove", "Small blind shoves", shove, shove_details, by_ev),
            Chart("call", "Big blind calls", call, call_details, by_ev),
        ],
        "equity_link": link("equity", p=[shove.text, call.text]),
        "drill_link": link(
            "trainer", stack=amount_text(game.stack), **ante_fields(game.ante, game.bb_ante)
        ),
        "closest_call": _closest_call(solution),
    }


def _closest_call(solution: HeadsUpSolution) -> dict[str, Any]:
    """The worked example: the hand that the big blind gains least by always calling with."""
    call = solution.call
    always = [index for index, frequency in enumerate(call.frequencies) if frequency == 1]
    index = min(always, key=call.evs.__getitem__)
    return {
        "hand": CLASS_NAMES[index],
        "equity": against(solution.shove)[1][index],
        "ev": call.evs[index],
        "price": solution.game.price_of_calling,
    }


@tool_view
def heads_up(request: HttpRequest) -> HttpResponse:
    form = HeadsUpForm.for_page(request)
    context = {}
    if form.is_valid():
        context = solution_context(solve_heads_up(form.game), form.cleaned_data["colour"] == "ev")
        if form.game.ante <= LARGEST_TABLE_ANTE:
            stack = amount_text(min(form.game.stack, DEPTHS[-1]))
            context["nash_link"] = link("nash", stack=stack, **form.ante_fields)
    return tool_page(request, "pushfold/heads_up.html", form, context)


@api_view
def heads_up_api(request: HttpRequest) -> HttpResponse:
    form = HeadsUpForm.for_api(request)
    if not form.is_valid():
        return refusal(form.api_errors())
    return json_reply(solution_json(solve_heads_up(form.game)), form.notes)
