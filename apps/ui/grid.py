"""The one 13 x 13 grid, for painting, strategies and heat maps.

It is drawn here because a template loop over 169 cells is too slow for a page that follows a slider.
"""

from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from pokermath.cards.combos import CLASS_NAMES

Parts = tuple[tuple[str, float], ...]  # each one's CSS class and share

FILL_STEPS = 20
_HEAT_STEPS = 10


class Cell(NamedTuple):
    detail: str = ""  # shown on hover, tap and focus
    figure: str = ""  # under the hand's name
    fill: float | None = None  # from 0 to 1
    look: str = ""  # CSS classes
    parts: Parts = ()  # to split it between several actions,
    height: float = 1.0  # up to this height
    data: str = ""  # for a script


def fill_step(fill: float) -> int:
    """Only a cell that is really empty or full looks it."""
    if fill <= 0 or fill >= 1 - 1e-12:
        return FILL_STEPS if fill > 0 else 0
    return min(max(round(fill * FILL_STEPS), 1), FILL_STEPS - 1)


def heat(value: float, low: float = 0.0, high: float = 1.0) -> str:
    """The CSS class for a value on the scale from cold to hot."""
    place = (value - low) / (high - low) if high > low else 0.5
    return f"h{min(max(round(place * _HEAT_STEPS), 0), _HEAT_STEPS)}"


def draw_grid(cells: Sequence[Cell], label: str, look: str = "") -> SafeString:
    """With the look `still`, cells can't be chosen. Their end tags are optional, and left out.

    The commonest detail is written once, on the table, from which its cells inherit it.
    """
    details = Counter(cell.detail for cell in cells)
    usual = "" if details[""] else details.most_common(1)[0][0]
    drawn = [_draw_cell(hand, cell, usual) for hand, cell in zip(CLASS_NAMES, cells, strict=True)]
    rows = "".join(f"<tr>{''.join(drawn[row : row + 13])}" for row in range(0, 169, 13))
    attributes = "" if "still" in look.split() else ' role="grid"'
    attributes += f' title="{escape(usual)}"' if usual else ""
    return mark_safe(
        f'<table class="grid {escape(look)}"{attributes} aria-label="{escape(label)}">{rows}</table>'
    )


def draw_split(parts: Parts, height: float = 1.0) -> SafeString:
    """Each bar starts at the left, over the wider ones. What hangs below the cell is cut off."""
    bars, right, top = [], 0.0, f' y="{1 - height:.0%}"' if height < 0.995 else ""
    for look, share in reversed(parts):  # the largest bet first
        right += share
        if share >= 0.005:
            width = f' width="{right:.0%}"' if right < 0.995 else ""
            bars.append(f'<rect class="{look}"{top}{width}/>')
    return mark_safe(f'<svg class="split">{"".join(bars[::-1])}</svg>' if parts else "")


def _draw_cell(hand: str, cell: Cell, usual: str) -> str:
    look = cell.look if cell.fill is None else f"f{fill_step(cell.fill)} {cell.look}".strip()
    attributes = f' class="{look}"' if look else ""
    attributes += f' title="{escape(cell.detail)}"' if cell.detail != usual else ""
    attributes += f' data-evs="{escape(cell.data)}"' if cell.data else ""
    split = draw_split(cell.parts, cell.height) if cell.parts else ""
    figure = f"<small>{escape(cell.figure)}</small>" if cell.figure else ""
    return f"<td{attributes}>{hand}{figure}{split}"
