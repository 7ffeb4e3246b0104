"""The guide. Its figures come from the same solutions as the charts."""

from math import isinf
from typing import Any

from apps.preflop.links import PRESET_ANTES
from apps.pushfold.presenters.heads_up import bands_text, depth_text
from apps.ui.grid import Cell, heat
from apps.web.figures import fixed
from pokermath.preflop.charts.face_up import sklansky_chubukov
from pokermath.preflop.charts.heads_up import USUAL_STACK, HeadsUp, solve_heads_up
from pokermath.preflop.charts.nash_table import DEPTHS, Stacks, nash_table
from pokermath.ranges import ranked_hands


def guide_context() -> dict[str, Any]:
    table, limits = nash_table(0.0, 0.0), sklansky_chubukov()
    details = list(map(_detail, table.shove, limits))
    hands = {
        hand.hand: {
            "equity": hand.equity,
            "shoves": bands_text(table.shove[hand.index]),
            "calls": bands_text(table.call[hand.index]),
            "face_up": limits[hand.index],
        }
        for hand in ranked_hands()
    }
    deepest = [stacks.deepest or 0 for stacks in table.shove]
    return {
        "hands": hands,
        "antes": [
            (name, solve_heads_up(HeadsUp(USUAL_STACK, *antes)))
            for name, antes in PRESET_ANTES.items()
        ],
        "first_losing": next(each for each in table.solutions if each.value < -1e-9),
        "deepest": table.solutions[-1],
        "face_up_cells": [
            Cell(detail, _limit_text(limit), look=_heat(limit))
            for detail, limit in zip(details, limits, strict=True)
        ],
        "nash_cells": [
            Cell(detail, depth_text(depth), look=_heat(depth) + " gap" * bool(stacks.gap))
            for detail, depth, stacks in zip(details, deepest, table.shove, strict=True)
        ],
    }


def _detail(stacks: Stacks, limit: float) -> str:
    face_up = "at any depth" if isinf(limit) else f"up to {fixed(limit)} bb"
    nash = f"Nash shoves at {bands_text(stacks)}"
    return f"{stacks.hand} · Face up, a shove beats a fold {face_up}\n{nash}"


def _limit_text(limit: float) -> str:
    return "any" if isinf(limit) else fixed(limit, 1 if limit < 100 else 0)


def _heat(depth: float) -> str:
    return heat(min(depth, DEPTHS[-1]), -DEPTHS[-1], DEPTHS[-1])
