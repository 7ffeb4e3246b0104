"""The Nash table: the deepest stack at which each hand is played."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse

from apps.core.figures import fixed, percent
from apps.core.grid import Cell
from apps.core.plots import Axis, Plot, Series
from apps.core.replies import api_view, json_reply, refusal, tool_page, tool_view
from apps.pushfold.depths import PAGE_DEPTHS, depth_link
from apps.pushfold.forms import PRESET_ANTES, NashForm, describe_antes
from apps.pushfold.heads_up import bands_text, depth_text
from pokermath.pushfold.heads_up import HeadsUpSolution, solve_heads_up
from pokermath.pushfold.nash_table import DEPTHS, PLAYED_FROM, NashTable, Stacks, nash_table
from pokermath.pushfold.strategy import Strategy


@dataclass(frozen=True)
class NashGrid:
    action: str
    title: str
    stacks: tuple[Stacks, ...]
    now: Strategy  # at the slider's stack
    reading: str

    @property
    def cells(self) -> list[Cell]:
        return list(map(self._cell, self.stacks, self.now.frequencies))

    @property
    def gaps(self) -> list[tuple[Stacks, str]]:
        return [(stacks, bands_text(stacks)) for stacks in self.stacks if stacks.gap]

    def _cell(self, stacks: Stacks, frequency: float) -> Cell:
        is_played = frequency >= PLAYED_FROM
        now = self.action if is_played else "fold"
        detail = f"{stacks.hand} · {now.capitalize()} at this stack\nPlayed at {bands_text(stacks)}"
        if gap := stacks.gap:
            detail += f"\nIn the gap, playing costs at most {fixed(gap.cost, 4)} bb"
        depth = stacks.deepest if self.reading == "deepest" else stacks.unbroken
        return Cell(detail, depth_text(depth) if depth else "–", is_played, "gap" if gap else "")


@tool_view
def nash(request: HttpRequest) -> HttpResponse:
    form = NashForm.for_page(request)
    return tool_page(request, "pushfold/nash.html", form, _context(form) if form.is_valid() else {})


def _context(form: NashForm) -> dict[str, Any]:
    antes = form.game.ante, form.game.bb_ante
    table, now, reading = (
        nash_table(*antes),
        solve_heads_up(form.game),
        form.cleaned_data["reading"],
    )
    with_ante = antes if any(antes) else PRESET_ANTES["12.5%"]
    compared = {describe_antes(*each): nash_table(*each) for each in ((0.0, 0.0), with_ante)}
    return {
        "grids": [
            NashGrid("shove", "Small blind shoves", table.shove, now.shove, reading),
            NashGrid("call", "Big blind calls", table.call, now.call, reading),
        ],
        "plot": _plot(compared),
        "compared": list(compared),
        "sizes": [
            (depth, [_size(each.solutions[DEPTHS.index(depth)]) for each in compared.values()])
            for depth in PAGE_DEPTHS
        ],
    }


def _size(solution: HeadsUpSolution) -> dict[str, Any]:
    game = solution.game
    link = depth_link(int(game.stack), game.ante, game.bb_ante)
    return {"shove": solution.shove.share, "call": solution.call.share, "link": link}


def _plot(compared: dict[str, NashTable]) -> Plot:
    series = [
        Series(
            f"{action.capitalize()}, {antes}",
            [(each.game.stack, getattr(each, action).share) for each in table.solutions],
            f"{action} {dashes}",
        )
        for action in ("shove", "call")
        for (antes, table), dashes in zip(compared.items(), ("", "dashed"), strict=True)
    ]
    return Plot(
        "The share of hands shoved and called at each depth. The table has the figures.",
        Axis.over("Effective stack, in bb", 0, DEPTHS[-1], "{:g}".format),
        Axis.over("Share of hands played", 0, 1, lambda share: percent(share, 0)),
        series,
    )


@api_view
def nash_api(request: HttpRequest) -> HttpResponse:
    form = NashForm.for_api(request)
    if not form.is_valid():
        return refusal(form.api_errors())
    table = nash_table(form.game.ante, form.game.bb_ante)
    reply = {
        action: {stacks.hand: stacks.bands for stacks in hands}
        for action, hands in (("shove", table.shove), ("call", table.call))
    }
    return json_reply(reply, form.notes)
