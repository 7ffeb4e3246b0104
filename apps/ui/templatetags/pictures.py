"""Cards, grids and bars."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from apps.ui.cards import card_label, face, suit
from apps.ui.grid import draw_grid, draw_split
from apps.ui.strip import draw_strip
from pokermath.ranges import Range

register = template.Library()
register.simple_tag(draw_grid, name="grid")
register.simple_tag(draw_strip, name="strip")
register.simple_tag(draw_split, name="split_bar")
for _filter in (suit, card_label, face):
    register.filter(_filter)


@register.simple_tag
def cards(held: Iterable[int]) -> SafeString:
    faces = format_html_join(
        "",
        '<span class="card suit-{}" role="img" aria-label="{}">{}<i>{}</i></span>',
        ((suit(card), card_label(card), face(card)[0], face(card)[1:]) for card in held),
    )
    return format_html('<span class="cards">{}</span>', faces)


@register.simple_tag
def range_text(text: str, most: int = 200) -> SafeString:
    """Lines break between entries, never inside one."""
    entries = text.split(",")
    # Only a run has a place to break at.
    unbroken = (
        f"<span>{each}</span>" if "-" in each else each for each in map(escape, entries[:most])
    )
    shown = mark_safe(",<wbr>".join(unbroken))
    return format_html('<code class="range">{}{}</code>', shown, ",…" if entries[most:] else "")


@register.simple_tag
def bar(solid: float, faint: float = 0.0, mark: float | None = None) -> SafeString:
    """A bar filled up to `solid` and faintly on to `faint`. Its figures stand beside it."""
    line = ""
    if mark is not None:
        at = f"{min(max(mark, 0), 1):.2%}"
        line = f'<line x1="{at}" x2="{at}" y2="100%"/>'
    behind = f'<rect class="faint" width="{faint:.2%}" height="100%"/>' if faint else ""
    filled = f'<rect width="{solid:.2%}" height="100%"/>'
    return mark_safe(f'<svg class="bar" aria-hidden="true">{behind}{filled}{line}</svg>')


@register.simple_tag
def thumbnail(held: Range) -> SafeString:
    """A range's shape at a glance."""
    bars = ""  # one for each run of cells in a row that have the same weight
    for bottom, row in enumerate(held.class_weights.round(2).reshape(13, 13).tolist(), 1):
        left = 0
        for weight, cells in groupby(row):
            width = len([*cells])
            bars += f"M{left} {bottom}h{width}v-{weight:g}h-{width}z" * (weight > 0)
            left += width
    svg = '<svg class="thumbnail" viewBox="0 0 13 13" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(svg, bars)
