"""The live heads-up charts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from apps.core.figures import fixed, percent, signed
from apps.core.links import link
from apps.pushfold.links import heads_up_link
from apps.pushfold.presenters.charts import Chart
from apps.pushfold.words import describe_antes
from pokermath.cards.combos import CLASS_NAMES
from pokermath.decisions import Choice
from pokermath.pushfold.heads_up import HeadsUpSolution, against
from pokermath.pushfold.nash_table import DEPTHS, LARGEST_ANTE, Stacks, nash_table
from pokermath.text import listed


def depth_text(stack: float) -> str:
    return f"{stack:g}+" if stack == DEPTHS[-1] else f"{stack:g}"


def bands_text(stacks: Stacks) -> str:
    bands = [
        depth_text(end) if start == end else f"{start:g}–{depth_text(end)}"
        for start, end in stacks.bands
    ]
    return f"{listed(bands)} bb" if bands else f"no stack up to {DEPTHS[-1]:g} bb"


def heads_up_context(solution: HeadsUpSolution, by_ev: bool = False) -> dict[str, Any]:
    game, shove, call = solution.game, solution.shove, solution.call
    table = nash_table(game.ante, game.bb_ante)
    in_nash_table = replace(game, stack=min(game.stack, DEPTHS[-1]))
    beyond = f" (bands stop at {DEPTHS[-1]:g})" if game.stack > DEPTHS[-1] else ""

    def details(
        action: str, own: Choice, posted: float, other: Choice, stacks: Sequence[Stacks]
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
        "antes": describe_antes(game.ante, game.bb_ante),
        "charts": [
            Chart("shove", "Small blind shoves", shove, shove_details, by_ev),
            Chart("call", "Big blind calls", call, call_details, by_ev),
        ],
        "equity_link": link("equity", p=[shove.text, call.text]),
        "drill_link": heads_up_link("trainer", game),
        "charts_link": heads_up_link("pushfold", game),
        "nash_link": heads_up_link("nash", in_nash_table) if game.ante <= LARGEST_ANTE else "",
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
