"""The Nash table: the deepest stack at which each hand is played."""

from dataclasses import dataclass
from typing import Any

from apps.preflop.links import PAGE_DEPTHS, PRESET_ANTES, ante_fields, depth_link, heads_up_link
from apps.preflop.words import describe_antes
from apps.pushfold.presenters.heads_up import bands_text, depth_text
from apps.pushfold.requests import NashRequest
from apps.ui.grid import Cell
from apps.ui.plots import Axis, Plot, Series
from apps.web.figures import fixed, percent
from apps.web.links import link
from pokermath.decisions import Choice
from pokermath.preflop.charts.heads_up import HeadsUpSolution, solve_heads_up
from pokermath.preflop.charts.nash_table import DEPTHS, PLAYED_FROM, NashTable, Stacks, nash_table


@dataclass(frozen=True)
class NashGrid:
    action: str
    title: str
    stacks: tuple[Stacks, ...]
    now: Choice  # at the slider's stack
    shows_deepest: bool

    @property
    def cells(self) -> list[Cell]:
        return list(map(self._cell, self.stacks, self.now.frequencies))

    @property
    def gaps(self) -> list[tuple[Stacks, str]]:
        return [(stacks, bands_text(stacks)) for stacks in self.stacks if stacks.gap]

    def _cell(self, stacks: Stacks, frequency: float) -> Cell:
        is_played = frequency >= PLAYED_FROM
        detail = f"{stacks.hand} is played at {bands_text(stacks)}"
        if gap := stacks.gap:
            detail += f"\nIn the gap, playing costs at most {fixed(gap.cost, 4)} bb"
        depth = stacks.deepest if self.shows_deepest else stacks.unbroken
        return Cell(detail, depth_text(depth) if depth else "–", is_played, "gap" if gap else "")


def nash_context(asked: NashRequest) -> dict[str, Any]:
    game = asked.game
    antes = game.ante, game.bb_ante
    table, now = nash_table(*antes), solve_heads_up(game)
    with_ante = antes if any(antes) else PRESET_ANTES["12.5%"]
    compared = {describe_antes(*each): nash_table(*each) for each in ((0.0, 0.0), with_ante)}
    return {
        "asked": asked,
        "game": game,
        "antes": describe_antes(*antes),
        "charts_link": heads_up_link("pushfold", game),
        "drill_link": link(
            "trainer", stack=f"{PAGE_DEPTHS[0]}-{PAGE_DEPTHS[-1]}", **ante_fields(*antes)
        ),
        "grids": [
            NashGrid("shove", "Small blind shoves", table.shove, now.shove, asked.shows_deepest),
            NashGrid("call", "Big blind calls", table.call, now.call, asked.shows_deepest),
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
    page = depth_link(int(game.stack), game.ante, game.bb_ante)
    return {"shove": solution.shove.share, "call": solution.call.share, "link": page}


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
